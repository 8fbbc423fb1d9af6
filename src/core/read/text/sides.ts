/** The two sides of a value of plan text, and their way into the form that plan JSON has. */
import { isWithheld, UNKNOWN, withheld } from '../../json/placeholder';
import { isMap, type Value } from '../../json/value';
import type { InputChange } from '../input';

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

export function onlyMarked(mark: string, sides: Sides): Sides {
  if (mark === '+') return { before: undefined, after: sides.after };
  return mark === '-' ? { before: sides.before, after: undefined } : sides;
}

export type Values = Pick<InputChange, 'before' | 'after' | 'afterUnknown' | 'beforeSensitive' | 'afterSensitive'>;

export function valuesOf({ before = null, after = null }: Sides): Values {
  const afterUnknown = maskOf(after, (value) => value === UNKNOWN);
  return {
    before,
    after: afterUnknown ? withoutUnknowns(after) : after,
    afterUnknown,
    beforeSensitive: maskOf(before, isWithheld),
    afterSensitive: maskOf(after, isWithheld),
  };
}

/** `false` where nothing below is marked. */
function maskOf(value: Value, isMarked: (value: Value) => boolean): Value {
  if (Array.isArray(value)) {
    const marks = value.map((item) => maskOf(item, isMarked));
    return marks.some(Boolean) && marks;
  }
  if (!isMap(value)) return isMarked(value);
  const marked: [string, Value][] = [];
  for (const key in value) {
    const mask = maskOf(value[key] as Value, isMarked);
    if (mask) marked.push([key, mask]);
  }
  return marked.length > 0 && Object.fromEntries(marked);
}

function withoutUnknowns(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutUnknowns);
  if (!isMap(value)) return value === UNKNOWN ? null : value;
  const known = Object.entries(value).filter(([, item]) => item !== UNKNOWN);
  return Object.fromEntries(known.map(([key, item]) => [key, withoutUnknowns(item)]));
}
