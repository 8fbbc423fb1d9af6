/** Puts an origin into one sentence. */
import { listed } from '../../base/listed';
import type { InputChange } from '../../model/input';
import type { Origin } from './causes';
import { isCreated, isDeferredRead } from '../../model/change';
import type { Wait } from './deferral';

export function explainWithoutReferences(document: InputChange): string {
  return `“Known after apply” because ${document.address} is read during apply. Plan text does not say which change puts that off; the saved plan or its JSON does.`;
}

export function explain(change: InputChange, { suppliers, waits, parents, roots, guessed }: Origin): string {
  const because = guessed ? 'probably because' : 'because';
  if (!isDeferredRead(change)) {
    const reads = suppliers.filter(isDeferredRead);
    if (!reads.length || !roots.length)
      return `“Known after apply” ${because} ${happening(roots.length ? roots : parents)}.`;
    return `“Known after apply” ${because} ${happening(roots)}, which puts off reading ${listed(reads.map(addressOf), { most: reads.length > 2 ? 1 : 2 })}.`;
  }
  if (suppliers.length)
    return `Read during apply ${because} it takes values that are not known yet: ${happening(suppliers)}.`;
  const [wait] = waits as [Wait];
  const total = waits.reduce(
    (sum, { groups }) => groups.reduce((count, { pending }) => count + pending.length, sum),
    0,
  );
  return `Read during apply ${because} ${dependency(wait)}, and ${happening(parents, total)}.`;
}

function dependency({ through, target, module }: Wait): string {
  if (module) return `${module.prefix.slice(0, -1)} has depends_on = [${target}]`;
  if (through === 'depends_on') return `it has depends_on = [${target}]`;
  return through === 'reference' ? `it refers to ${target}` : `a dynamic block or a local refers to ${target}`;
}

function addressOf({ address }: InputChange): string {
  return address;
}

/** `a is created`, or `a, b, c and 7 more change`. */
function happening(changes: InputChange[], total = changes.length): string {
  const verbs = new Set(changes.map(participle));
  const names = listed(changes.map(addressOf), { total });
  if (verbs.size > 1 || total > changes.length) return `${names} change`;
  return `${names} ${changes.length > 1 ? 'are' : 'is'} ${[...verbs].join()}`;
}

function participle(change: InputChange): string {
  if (isDeferredRead(change)) return 'read during apply';
  if (isCreated(change)) return change.actions.length > 1 ? 'replaced' : 'created';
  return change.actions[0] === 'delete' ? 'destroyed' : change.actions[0] === 'update' ? 'updated' : 'changed';
}
