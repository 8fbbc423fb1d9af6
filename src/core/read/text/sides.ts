/** The two sides of a value of plan text, and their way into the form that plan JSON has. */
import { isWithheld, UNKNOWN, withheld } from '../../base/json/placeholder';
import { isMap, put, type Value, type ValueMap } from '../../base/json/value';
import type { InputChange } from '../../model/input';

/** A side is `undefined` where the text says that it is absent, which may stand for null. */
export interface Sides {
  before: Value | undefined;
  after: Value | undefined;
}

export function both(value: Value): Sides {
  return { before: value, after: value };
}

export function hiddenBy(mark: string): Sides {
  return mark ? { before: withheld('before'), after: withheld('after') } : both(withheld('same'));
}

/** Both sides of a value that only gains or loses its sensitive mark. They are equal, and only the new one is marked. */
export const REMARKED = withheld('after');

export function onlyMarked(mark: string, sides: Sides): Sides {
  if (mark === '+') return { before: undefined, after: sides.after };
  return mark === '-' ? { before: sides.before, after: undefined } : sides;
}

export function setValues(change: InputChange, { before = null, after = null }: Sides): void {
  change.afterUnknown = maskOf(after, isUnknown);
  change.before = before;
  change.after = change.afterUnknown ? withoutUnknowns(after) : after;
  change.beforeSensitive = maskOf(before, (value) => isWithheld(value) && value !== REMARKED);
  change.afterSensitive = maskOf(after, isWithheld);
}

function isUnknown(value: Value): boolean {
  return value === UNKNOWN;
}

/** `false` where nothing below is marked. */
function maskOf(value: Value, isMarked: (value: Value) => boolean): Value {
  if (typeof value !== 'object' || value === null) return isMarked(value);
  if (Array.isArray(value)) {
    const marks = value.map((item) => maskOf(item, isMarked));
    return marks.some(Boolean) && marks;
  }
  let marks: ValueMap | undefined;
  for (const key in value) {
    const mask = maskOf(value[key] as Value, isMarked);
    if (mask) put((marks ??= {}), key, mask);
  }
  return marks ?? false;
}

function withoutUnknowns(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutUnknowns);
  if (!isMap(value)) return isUnknown(value) ? null : value;
  const known: ValueMap = {};
  for (const key in value) if (value[key] !== UNKNOWN) put(known, key, withoutUnknowns(value[key] as Value));
  return known;
}
