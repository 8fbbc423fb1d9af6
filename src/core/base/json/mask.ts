import { UNKNOWN } from './placeholder';
import { isMap, member, put, type Path, type Value, type ValueMap } from './value';

/** Mirrors a value. `true` covers all below it; `{}` and `[false]` mark nothing. */
export type Mask = Value | undefined;

export function maskBelow(mask: Mask, key: string | number): Mask {
  return mask === true || (mask ? member(mask, key) : undefined);
}

export function maskAt(mask: Mask, path: Path): Mask {
  return path.reduce(maskBelow, mask);
}

export function marksAnything(mask: Mask): boolean {
  if (typeof mask !== 'object' || mask === null) return mask === true;
  if (Array.isArray(mask)) return mask.length > 0 && mask.some(marksAnything);
  for (const key in mask) if (marksAnything(mask[key])) return true;
  return false;
}

/** Most masks mirror a whole resource and mark nothing. Without such a mask, no step has to look into it. */
export function unlessBlank(mask: Mask): Mask {
  return marksAnything(mask) ? mask : undefined;
}

/** Adds a path to a mask, in place. A step that cannot be followed (into a set, by value) marks all of its container. */
export function withMark(mask: Mask, value: Value | undefined, [key, ...rest]: (Path[number] | undefined)[]): Value {
  if (mask === true) return true;
  if (Array.isArray(value) && typeof key === 'number' && key in value) {
    const marks = Array.isArray(mask) ? mask : value.map(() => false);
    marks[key] = withMark(marks[key], value[key], rest);
    return marks;
  }
  if (!isMap(value) || typeof key !== 'string') return true;
  const marks = isMap(mask) ? mask : {};
  put(marks, key, withMark(member(marks, key), member(value, key), rest));
  return marks;
}

/** A plan leaves unknown entries out and writes unknown elements as null. This puts `UNKNOWN` in their place. */
export function withUnknowns(value: Value | undefined, unknown: Mask): Value | undefined {
  if (unknown === true) return UNKNOWN;
  if (!marksAnything(unknown)) return value;
  if (Array.isArray(unknown) && (Array.isArray(value) || value == null)) {
    const length = Math.max(unknown.length, value?.length ?? 0);
    return Array.from({ length }, (_, index) => withUnknowns(value?.[index], unknown[index]) ?? null);
  }
  if (!isMap(unknown) || !(isMap(value) || value == null)) return UNKNOWN;
  const filled: ValueMap = {};
  for (const key in value) put(filled, key, value[key] as Value);
  for (const key in unknown) {
    if (marksAnything(unknown[key])) put(filled, key, withUnknowns(member(value, key), unknown[key]) ?? null);
  }
  return filled;
}

export function sameMarks(a: Mask, b: Mask): boolean {
  if (a === b || a === true || b === true) return a === b;
  if (!marksAnything(a) || !marksAnything(b)) return marksAnything(a) === marksAnything(b);
  const keys =
    Array.isArray(a) && Array.isArray(b)
      ? [...a.keys(), ...b.keys()]
      : Object.keys({ ...(a as object), ...(b as object) });
  return keys.every((key) => sameMarks(member(a, key), member(b, key)));
}
