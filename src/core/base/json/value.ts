/** A parsed JSON value. Some strings are placeholders: see `placeholder.ts`. */
export type Value = null | boolean | number | string | Value[] | ValueMap;

export interface ValueMap {
  [key: string]: Value;
}

export type Path = (string | number)[];

export function isMap(value: unknown): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Own entries only, since `constructor` and `__proto__` are keys like any other. */
export function member(value: Value | undefined, key: string | number): Value | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) return typeof key === 'number' ? value[key] : undefined;
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

/** Sets an entry under any key, `__proto__` included. */
export function put(map: ValueMap, key: string, value: Value): Value {
  if (key === '__proto__') Object.defineProperty(map, key, { value, enumerable: true, writable: true });
  else map[key] = value;
  return value;
}

export function valueAt(value: Value | undefined, path: Path): Value | undefined {
  let found = value;
  for (const step of path) found = member(found, step);
  return found;
}

export function stringAt(value: Value | undefined, ...path: Path): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function listAt(value: Value | undefined, ...path: Path): Value[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

/** For a place that holds one value, or a list of them. */
export function asList<T extends Value | undefined>(value: T | Value[]): (T | Value)[] {
  return Array.isArray(value) ? value : [value];
}

export function equalValues(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (!equalValues(a[at], b[at])) return false;
    return true;
  }
  let count = 0;
  for (const key in a) {
    if (!Object.hasOwn(b, key) || !equalValues(a[key], b[key])) return false;
    count++;
  }
  return count === Object.keys(b).length;
}

/** Equal for equal values, whatever the order of their keys. */
export function fingerprint(value: Value | undefined): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  if (!isMap(value)) return JSON.stringify(value) ?? '';
  const entries = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${fingerprint(value[key])}`);
  return `{${entries.join()}}`;
}
