import { member } from '../../base/json/value';
import type { Attribute } from '../../model/review';
import type { Rule } from './rule';
import { sensitivityOnly } from './sensitivity-only';

/** Arguments that ask for more than the update. */
const ASKS_FOR_MORE = ['publish', 'force_new_deployment'];

/** A workload restarts when anything in its template is sent again. */
export function touchesTemplate(sent: Attribute[]): boolean {
  return sent.some(({ path }) => path.includes('template'));
}

export const updateActs: Rule = {
  id: 'update-acts',
  title: 'No setting changes, but applying redeploys or makes a new version',
  explanation:
    'The differences are all noise, but any update of this resource has a side effect: Helm runs its hooks, pods restart, or a new version is stored or published.',
  assumption: 'Running hooks, restarting or making a new version is harmless here.',
  fix: 'Remove the difference that causes the update.',
  judgesAction({ change, observed, provider }, attributes) {
    // For a new mark alone, Terraform does not call the provider.
    const sent = attributes.filter(({ rule }) => rule !== sensitivityOnly.id);
    if (observed || change.actions.join() !== 'update' || !sent.length) return undefined;
    const acts =
      provider.actsOnUpdate?.(change, sent) || ASKS_FOR_MORE.some((flag) => member(change.after, flag) === true);
    return acts ? 'likely-noise' : undefined;
  },
};
