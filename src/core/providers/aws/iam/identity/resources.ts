/** The IAM resources of one Input, changed or not, each with its values at the start and the end of a period. */
import type { JudgedUnit } from '../../../../engine/analysis';
import { groupBy } from '../../../../base/collections';
import { marksAnything, maskAt, withUnknowns, type Mask } from '../../../../base/json/mask';
import { isText } from '../../../../base/json/placeholder';
import { equalValues, member, type Path, type Value } from '../../../../base/json/value';
import type { InputChange, Instance, StateResource } from '../../../../model/input';
import type { Change } from '../../../../model/review';
import { ATTACHMENT_TYPES } from './attachment-types';

export type Side = 'before' | 'after';

export interface Resource {
  instance: Instance;
  unit: JudgedUnit;
  before: Value;
  /** Unknown parts are `UNKNOWN`. */
  after: Value;
  masks: Mask[];
  /** Both are missing where nothing happens to it in this period. */
  source?: InputChange;
  change?: Change;
}

export interface Period {
  resources: Resource[];
  /** Both ends are stored states, whose copies of a role's policies may lag behind the resources that own them. */
  observed: boolean;
}

function isIam({ type }: Instance): boolean {
  return type.startsWith('aws_iam_') && type !== 'aws_iam_policy_document';
}

export function resourceOf(unit: JudgedUnit, source: InputChange): Resource {
  const change = unit.changes.get(source);
  const forgotten = source.actions.length === 1 && source.actions[0] === 'forget';
  return {
    instance: source,
    unit,
    before: source.before,
    after: forgotten ? source.before : (withUnknowns(source.after, source.afterUnknown) ?? null),
    masks: [source.beforeSensitive, source.afterSensitive],
    source: change && source,
    change,
  };
}

export function unchangedResource(unit: JudgedUnit, instance: StateResource): Resource {
  return { instance, unit, before: instance.values, after: instance.values, masks: [instance.sensitive] };
}

/** From now to after the apply, or from one state to the next. */
export function plannedPeriod(unit: JudgedUnit): Period {
  const { input } = unit;
  const resources = input.changes.filter(isIam).map((source) => resourceOf(unit, source));
  if (input.kind === 'states') return { resources: withMovesJoined(resources), observed: true };
  // Data sources, and whatever a targeted or refresh-only plan leaves out.
  const listed = new Set(resources.map(({ instance }) => instance.address));
  for (const instance of input.state) {
    if (!isIam(instance) || listed.has(instance.address)) continue;
    resources.push(unchangedResource(unit, instance));
  }
  return { resources, observed: input.kind === 'state' };
}

/** States record no moves: an identity that only changed its address looks deleted and created. */
function withMovesJoined(resources: Resource[]): Resource[] {
  const idOf = ({ instance }: Resource, values: Value): string | undefined =>
    instance.mode === 'managed' ? textOf(values, 'unique_id') : undefined;
  const gone = groupBy(
    resources.filter(({ after }) => after === null),
    (each) => idOf(each, each.before),
  );
  gone.delete(undefined);
  const moved = new Set<Resource>();
  const joined = resources.map((resource) => {
    const former = resource.before === null ? gone.get(idOf(resource, resource.after))?.[0] : undefined;
    if (!former) return resource;
    moved.add(former);
    return { ...resource, before: former.before, masks: [...resource.masks, ...former.masks] };
  });
  return joined.filter((resource) => !moved.has(resource));
}

/** From the stored state to now. Nothing where no drift bears on access. */
export function driftPeriod(unit: JudgedUnit, planned: Period): Period | undefined {
  const drifted = new Map(unit.input.drift.filter(isIam).map((source) => [source.address, resourceOf(unit, source)]));
  const resources = [...drifted.values()];
  if (!resources.some(altersAccess)) return undefined;
  for (const { instance, before, masks } of planned.resources) {
    const twin = drifted.get(instance.address);
    // A mark that only the plan has still covers the drift.
    if (twin) twin.masks.push(...masks);
    else if (before !== null) resources.push({ instance, unit, before, after: before, masks });
  }
  return { resources, observed: true };
}

const BEARS_ON_ACCESS = ['managed_policy_arns', 'inline_policy', 'permissions_boundary', 'policy'];

/** An identity or a managed policy is often updated only for a tag, or for when it was last used. */
export function altersAccess({ instance, change, before, after }: Resource): boolean {
  if (change?.action !== 'update' || ATTACHMENT_TYPES.has(instance.type)) return change !== undefined;
  return BEARS_ON_ACCESS.some((name) => !equalValues(member(before, name), member(after, name)));
}

export function isMarked({ masks }: Resource, ...path: Path): boolean {
  return masks.some((mask) => marksAnything(maskAt(mask, path)));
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
