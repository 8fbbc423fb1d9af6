import type { NoiseKnowledge, Rule } from './rule';

/** Reading these runs a program, calls an endpoint of the user's choice, or issues something. */
const RUNS_SOMETHING =
  /^(external|http|shell|toolbox|terracurl|curl)(_|$)|_(invocation|invoke|command|exec|script|action|request|(access|generic)_credentials)$/;

export function runsSomething(type: string, provider: NoiseKnowledge | undefined): boolean {
  return provider?.readRunsSomething?.(type) ?? RUNS_SOMETHING.test(type);
}

export const deferredRead: Rule = {
  id: 'deferred-read',
  title: 'Data source is read during apply',
  explanation:
    'A data source is read during apply, or an ephemeral resource is opened. That changes nothing by itself. The resources that use its values are judged on their own.',
  assumption:
    'Reading it has no side effect. Data sources that run a program or call an endpoint, such as external and http, are never covered.',
  fix: 'Remove the depends_on, or the direct reference to a changing resource, that delays the read.',
  judgesAction({ change, provider }) {
    const isRead = change.mode !== 'managed' && ['read', 'open'].includes(change.actions.join());
    const isInert = isRead && !runsSomething(change.type, provider);
    return isInert ? 'noise' : undefined;
  },
};
