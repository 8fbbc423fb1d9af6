/** Whether a value is one that the configuration leaves to the provider. */
import { oncePer } from '../../base/collections';
import { marksAnything } from '../../base/json/mask';
import { valueAt } from '../../base/json/value';
import { argumentAt, isSet, mayBeDynamicBlock } from '../../config/arguments';
import { configAddress } from '../../config/module-instance';
import { planIndex } from '../../config/plan-index';
import { isCreated, isDeferredRead } from '../../model/change';
import type { Input } from '../../model/input';
import { pathOf, type Slot } from '../diff/slot';
import type { Subject } from './rule';

/**
 * Plan JSON leaves `dynamic` blocks out, so a name that the configuration lacks may still be one. Such a block turns
 * unknown as a whole only where its `for_each` does, which takes an unknown value upstream.
 */
export function isLeftToProvider(slot: Slot, subject: Subject): boolean {
  const { change, input, tracer } = subject;
  const path = pathOf(slot);
  const isConfigured = tracer.isConfigured(change, path);
  if (slot.facts?.readOnly) return isConfigured !== true || path.length > 1;
  if (isConfigured !== undefined) return !isConfigured;

  if (!isUnwritten(slot, subject)) return false;
  if (slot.facts?.computed) return true;
  const recorded = planIndex(input).recordedDependencies(change);
  if (!recorded || recorded.some((address) => blocksWithUnknowns(input).has(address))) return false;
  // Blocks nearly always come in lists. For those the record is not enough, since -refresh=false leaves it stale.
  if (!Array.isArray(slot.before)) return true;
  return slot.facts ? changesWithUnknowns(input).length === 1 : !bringsNewValues(input);
}

/** No argument sets it, and it lies in no known list, which `dynamic` blocks may have filled. */
export function isUnwritten(slot: Slot, { change, input }: Subject): boolean {
  const mayBeInList: typeof mayBeDynamicBlock = (_, at) => Array.isArray(valueAt(change.after, at));
  return isSet(argumentAt(change, planIndex(input).blockOf(change), pathOf(slot), mayBeInList)) === false;
}

const changesWithUnknowns = oncePer(({ changes }: Input) => changes.filter((each) => marksAnything(each.afterUnknown)));

const blocksWithUnknowns = oncePer(
  (input: Input) =>
    new Set(changesWithUnknowns(input).map((each) => configAddress(planIndex(input).instancesOf(each)))),
);

const bringsNewValues = oncePer((input: Input) =>
  changesWithUnknowns(input).some((each) => isCreated(each) || isDeferredRead(each)),
);
