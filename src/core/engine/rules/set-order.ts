import type { Rule } from './rule';

export const setOrder: Rule = {
  id: 'set-order',
  title: 'Members of a set in another order',
  explanation:
    "The provider's schema makes this a set, whose members have no order. Each member is compared with its old self.",
  assumption: 'The attribute is a set in your version of the provider too.',
  fix: 'Nothing in the configuration causes it. A set is listed in a new order whenever one of its members differs.',
  // A list's members share its facts, so a list inside a set is told apart by its step.
  ignoresOrder: (slot) => (slot.facts?.set && typeof slot.step === 'string' ? 'noise' : undefined),
};
