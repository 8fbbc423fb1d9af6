import { maskAt, type Mask } from '../base/json/mask';
import { valueAt, type Path, type Value } from '../base/json/value';
import type { InputChange } from './input';
import type { Change } from './review';
import type { Step } from './source';

/** What became of a change's unknown values. Those that could be computed stand in `after` as if they were known. */
export interface Computed {
  /** `afterUnknown` as the plan has it. */
  unknown: Mask;
  /** By top-level attribute, and under `WHOLE_OUTPUT` for an output. What only the provider decides is not here. */
  attributes: Map<string, ComputedAttribute>;
}

export const WHOLE_OUTPUT = '';

export interface ComputedAttribute {
  /** The new value, with `UNKNOWN` for what is still missing, also inside strings. */
  value: Value;
  /** The addresses of the deferred reads that are assumed to answer as they did last time. */
  lookups: string[];
  /** Why a part of it is still unknown, as a clause. */
  obstacle?: string;
  /** The provider sets it, and has no reason to set it anew. */
  followsArguments?: true;
  /** The expressions that it came through, nearest first. */
  steps(): Step[];
  /** The changes whose unknown values it takes. */
  suppliers(): InputChange[];
}

/** Ends the obstacle of a value that takes a new resource's id, or the like. */
export const ONLY_ONCE_CREATED = 'only when it is created';

/** For a replacement that is forced only by values which come out the same: their names. */
export function needlesslyForcedBy(
  { computed, replacePaths = [], reason }: InputChange,
  { attributes }: Change,
): string[] | undefined {
  const names = [...new Set(replacePaths.map(([name]) => String(name)))];
  const comesOutTheSame = (name: string): boolean =>
    computed?.attributes.has(name) === true &&
    !attributes.some(({ path, verdict }) => path[0] === name && verdict === 'real');
  const isForced = (reason ?? 'replace_because_cannot_update') === 'replace_because_cannot_update';
  return isForced && names.length > 0 && names.every(comesOutTheSame) ? names : undefined;
}

/** What the plan itself leaves unknown, whether or not it was computed since. */
export function unknownInPlan({ computed, afterUnknown }: InputChange): Mask {
  return computed ? computed.unknown : afterUnknown;
}

/** For a path that the plan leaves unknown: the record of its attribute. */
export function computedAt({ computed, mode }: InputChange, path: Path): ComputedAttribute | undefined {
  if (maskAt(computed?.unknown, path) !== true) return undefined;
  return computed?.attributes.get(mode === 'output' ? WHOLE_OUTPUT : String(path[0]));
}

/** As much of the value at this path as could be computed. */
export function knownPartsAt(change: InputChange, path: Path): Value | undefined {
  const isOutput = change.mode === 'output';
  const attribute = change.computed?.attributes.get(isOutput ? WHOLE_OUTPUT : String(path[0]));
  return valueAt(attribute?.value, isOutput ? path : path.slice(1));
}
