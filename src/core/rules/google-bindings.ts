import { fieldOf, type Slot } from '../diff/slot';
import { isMap } from '../json/value';
import { onlyRegroups, type Grouping } from './regrouping';
import type { Rule, Subject } from './rule';

const BINDINGS: Grouping = {
  partyKeys: ['members'],
  gift({ condition, ...rest }) {
    const terms = isMap(condition) ? Object.entries(condition).filter(([, value]) => value) : [];
    return terms.length ? { ...rest, condition: Object.fromEntries(terms) } : rest;
  },
  // E-mail addresses ignore case. Federated principals do not.
  party: (value) =>
    typeof value === 'string'
      ? value.replace(/(?<=^(user|group|serviceAccount|domain):)[^[\]]*$/, (mail) => mail.toLowerCase())
      : value,
};

function isInPolicy({ document }: Slot, { change }: Subject): boolean {
  return document?.name === 'policy_data' && !document.freeForm && change.provider.startsWith('google');
}

export const googleBindings: Rule = {
  id: 'google-bindings',
  title: 'Google IAM bindings regrouped',
  explanation:
    'Each member holds the same role under the same condition. The bindings are only ordered, split or merged differently, or an e-mail address changes its case.',
  assumption: 'None.',
  fix: 'Build the policy with the google_iam_policy data source, with one binding for each role and condition, and addresses in lower case.',
  covers(slot, subject) {
    if (!isInPolicy(slot, subject) || slot.step === 'bindings' || !fieldOf(slot).startsWith('bindings'))
      return undefined;
    let list = slot;
    while (list.parent && list.step !== 'bindings') list = list.parent;
    return onlyRegroups(list, slot, BINDINGS) ? 'noise' : undefined;
  },
  ignoresOrder: (slot, subject) => (isInPolicy(slot, subject) ? 'noise' : undefined),
};
