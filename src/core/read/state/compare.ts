/** Makes an Input of one state, or of the difference between two. */
import { equalValues, isMap, member, type Value } from '../../base/json/value';
import type { Notice } from '../../model/review';
import { objectKey, outputInstance } from '../address';
import { blankChange } from '../change';
import type { Input, InputChange, Instance } from '../../model/input';
import type { Snapshot, StoredOutput, StoredResource } from './snapshot';

export function singleState(state: Snapshot): Input {
  return {
    kind: 'state',
    tool: state.tool,
    version: state.version,
    changes: [],
    drift: [],
    outputs: outputChanges(state, state),
    listsAllDrift: false,
    state: state.resources,
    notices: [],
  };
}

export function compareStates(older: Snapshot, newer: Snapshot): Input {
  const byKey = ({ resources }: Snapshot): Map<string, StoredResource> =>
    new Map(resources.map((resource) => [objectKey(resource), resource]));
  const tolerance = {
    nestedNulls: older.layout !== newer.layout,
    scalarTypes: (older.layout === 'flat') !== (newer.layout === 'flat'),
  };
  return {
    ...singleState(newer),
    kind: 'states',
    changes: pairUp(byKey(older), byKey(newer), (_, before, after) => resourceChange(before, after, tolerance)),
    outputs: outputChanges(older, newer),
    state: older.resources,
    serials: serialsOf(older, newer),
    notices: noticesOf(older, newer),
  };
}

/** Serials tell which state is the newer only within one lineage. */
export function serialsOf(first: Snapshot, second: Snapshot): [number, number] | undefined {
  if (!first.lineage || first.lineage !== second.lineage || first.serial === second.serial) return undefined;
  return first.serial === undefined || second.serial === undefined ? undefined : [first.serial, second.serial];
}

function pairUp<Item>(
  older: Map<string, Item>,
  newer: Map<string, Item>,
  compare: (key: string, before: Item | undefined, after: Item | undefined) => InputChange,
): InputChange[] {
  return Array.from(new Set([...older.keys(), ...newer.keys()]), (key) => compare(key, older.get(key), newer.get(key)));
}

/** Which differences the two layouts make by themselves. */
interface Tolerance {
  nestedNulls: boolean;
  scalarTypes: boolean;
}

function resourceChange(
  older: StoredResource | undefined,
  newer: StoredResource | undefined,
  tolerance: Tolerance,
): InputChange {
  const after = newer?.values ?? null;
  const before = older && newer ? respell(older.values, after, tolerance, true) : (older?.values ?? null);
  const tainted = newer && newer.tainted !== (older?.tainted ?? false) ? newer.tainted : undefined;
  const isLookup = (newer ?? older)?.mode === 'data';
  // What a data source read is not something that Terraform changed. It stays as a no-op, since it may hold secrets.
  const actions = isLookup ? ['no-op'] : actionsOf(older, newer, tainted === undefined && equalValues(before, after));
  const isReplaced = newer?.mode === 'managed' && hasNewId(before, after);
  return Object.assign(blankChange((newer ?? older) as Instance, isReplaced ? ['delete', 'create'] : actions), {
    tainted,
    before,
    after,
    beforeSensitive: older?.sensitive,
    afterSensitive: newer?.sensitive,
  });
}

function actionsOf(older: unknown, newer: unknown, same: boolean): string[] {
  if (!older) return ['create'];
  if (!newer) return ['delete'];
  return [same ? 'no-op' : 'update'];
}

/** A state records no actions, but another id is another object. */
function hasNewId(before: Value, after: Value): boolean {
  const [oldId, newId] = [member(before, 'id'), member(after, 'id')];
  return !!oldId && !!newId && !equalValues(oldId, newId);
}

/** The older value as the newer state would have written it: an attribute that only one side lists as null is unset in both. */
function respell(value: Value, like: Value | undefined, tolerance: Tolerance, isRoot = false): Value {
  if (!isRoot && !tolerance.nestedNulls) return value;
  if (Array.isArray(value)) return value.map((item, index) => respell(item, member(like, index), tolerance));
  if (isMap(value) && isMap(like)) {
    const kept = Object.entries(value).filter(([key, item]) => item !== null || Object.hasOwn(like, key));
    return Object.fromEntries([
      ...Object.entries(like).filter(([, item]) => item === null),
      ...kept.map(([key, item]) => [key, respell(item, member(like, key), tolerance)]),
    ]);
  }
  const areScalars = typeof value !== 'object' && like !== undefined && typeof like !== 'object';
  return tolerance.scalarTypes && areScalars && String(value) === String(like) ? like : value;
}

function outputChanges(older: Snapshot, newer: Snapshot): InputChange[] {
  return pairUp<StoredOutput>(older.outputs, newer.outputs, (name, before, after) => ({
    ...outputInstance(name),
    actions: actionsOf(
      before,
      after,
      before?.sensitive === after?.sensitive && equalValues(before?.value, after?.value),
    ),
    before: before?.value ?? null,
    after: after?.value ?? null,
    afterUnknown: false,
    beforeSensitive: before?.sensitive ?? false,
    afterSensitive: after?.sensitive ?? false,
  }));
}

function noticesOf(older: Snapshot, newer: Snapshot): Notice[] {
  if (older.lineage && newer.lineage && older.lineage !== newer.lineage) {
    const message = 'The two states have different lineages: they are not two versions of one state.';
    return [{ id: 'state-lineage', message }];
  }
  if (older.serial === undefined || newer.serial === undefined || older.serial <= newer.serial) return [];
  const message =
    `The first state is the newer one (serial ${older.serial}, then ${newer.serial}), so every change reads backwards. ` +
    'Give the older state first.';
  return [{ id: 'state-order', message }];
}
