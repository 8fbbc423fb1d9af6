/** Resources, changed or not, each with its values at the start and the end of a period. */
import { marksAnything, maskAt, withUnknowns, type Mask } from '../../base/json/mask';
import { isText } from '../../base/json/placeholder';
import { member, type Path, type Value } from '../../base/json/value';
import { isChange, planIndex, type Entry } from '../../config/plan-index';
import { tells } from '../../model/capabilities';
import type { InputChange, Instance } from '../../model/input';
import type { Change } from '../../model/review';
import type { JudgedUnit } from '../judge/unit';

export type Side = 'before' | 'after';

export interface Resource {
  instance: Instance;
  unit: JudgedUnit;
  before: Value;
  /** Unknown parts are `UNKNOWN`. */
  after: Value;
  /** Those that mark anything. */
  masks: Mask[];
  /** Both are missing where nothing happens to it in this period. */
  source?: InputChange;
  change?: Change;
}

export interface Period {
  resources: Resource[];
  /** Both ends are stored states, in which one resource's copy of what another declares may lag behind. */
  observed: boolean;
}

export function resourceOf(unit: JudgedUnit, entry: Entry): Resource {
  if (!isChange(entry))
    return {
      instance: entry,
      unit,
      before: entry.values,
      after: entry.values,
      masks: [entry.sensitive].filter(marksAnything),
    };
  const change = unit.changes.get(entry);
  const forgotten = entry.actions.length === 1 && entry.actions[0] === 'forget';
  return {
    instance: entry,
    unit,
    before: entry.before,
    after: forgotten ? entry.before : (withUnknowns(entry.after, entry.afterUnknown) ?? null),
    masks: [entry.beforeSensitive, entry.afterSensitive].filter(marksAnything),
    source: change && entry,
    change,
  };
}

/** From now to after the apply, or from one state to the next. */
export function plannedPeriod(unit: JudgedUnit, hasType: (type: string) => boolean): Period {
  const { changes } = tells(unit.input);
  const entries = planIndex(unit.input).ofTypes(hasType);
  // Of two states, only the older one's data sources are at hand.
  const current = changes === 'observed' ? entries.filter(isChange) : entries;
  return { resources: current.map((entry) => resourceOf(unit, entry)), observed: changes !== 'planned' };
}

/** From the stored state to now. */
export function driftPeriod(unit: JudgedUnit, hasType: (type: string) => boolean, planned: Period): Period {
  const sources = unit.input.drift.filter(({ type }) => hasType(type));
  const drifted = new Map(sources.map((source) => [source.address, resourceOf(unit, source)]));
  const resources = [...drifted.values()];
  for (const { instance, before, masks } of planned.resources) {
    const twin = drifted.get(instance.address);
    // A mark that only the plan has still covers the drift.
    if (twin) twin.masks.push(...masks);
    else if (before !== null) resources.push({ instance, unit, before, after: before, masks });
  }
  return { resources, observed: true };
}

export function isMarked({ masks }: Resource, ...path: Path): boolean {
  return masks.length > 0 && masks.some((mask) => marksAnything(maskAt(mask, path)));
}

/** It has yet to be created or read, so some of its values are unknown. */
export function isCreatedOrRead({ source }: Resource): boolean {
  return source?.actions.some((action) => action === 'create' || action === 'read') ?? false;
}

export function isReplaced({ source }: Resource): boolean {
  return source !== undefined && source.actions.length > 1;
}

/** A string that the input really holds, and that is not empty. */
export function textOf(values: Value | undefined, attribute: string): string | undefined {
  const value = member(values, attribute);
  return isText(value) && value !== '' ? value : undefined;
}
