/** A set of numbers, as rising bounds: each pair is a first member and the first number after the last. */
export type Ranges<T extends number | bigint> = readonly T[];

export function overlap<T extends number | bigint>(a: Ranges<T>, b: Ranges<T>): boolean {
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if ((a[i + 1] as T) <= (b[j] as T)) i += 2;
    else if ((b[j + 1] as T) <= (a[i] as T)) j += 2;
    else return true;
  }
  return false;
}

export function includes<T extends number | bigint>(outer: Ranges<T>, inner: Ranges<T>): boolean {
  for (let i = 0, j = 0; j < inner.length; j += 2) {
    while (i < outer.length && (outer[i + 1] as T) < (inner[j + 1] as T)) i += 2;
    if (i >= outer.length || (outer[i] as T) > (inner[j] as T)) return false;
  }
  return true;
}

export function intersection<T extends number | bigint>(a: Ranges<T>, b: Ranges<T>): Ranges<T> {
  return a === b ? a : combine(a, b, true);
}

export function difference<T extends number | bigint>(a: Ranges<T>, b: Ranges<T>): Ranges<T> {
  return combine(a, b, false);
}

/** The members of `a` that are, or are not, in `b`. */
function combine<T extends number | bigint>(a: Ranges<T>, b: Ranges<T>, inB: boolean): Ranges<T> {
  const bounds: T[] = [];
  for (let i = 0, j = 0; i < a.length;) {
    const at = j < b.length && (b[j] as T) < (a[i] as T) ? (b[j] as T) : (a[i] as T);
    if (a[i] === at) i++;
    if (b[j] === at) j++;
    const isMember = i % 2 === 1 && (j % 2 === 1) === inB;
    if (isMember !== (bounds.length % 2 === 1)) bounds.push(at);
  }
  return bounds;
}

export function union<T extends number | bigint>(sets: Ranges<T>[]): Ranges<T> {
  if (sets.every((set) => set === sets[0])) return sets[0] ?? [];
  const bounds: T[] = [];
  for (const [from, to] of sets.flatMap(pairsOf).sort(([a], [b]) => (a < b ? -1 : Number(a > b)))) {
    const end = bounds.at(-1);
    if (end === undefined || from > end) bounds.push(from, to);
    else if (to > end) bounds[bounds.length - 1] = to;
  }
  return bounds;
}

export function pairsOf<T extends number | bigint>(set: Ranges<T>): [T, T][] {
  return Array.from({ length: set.length / 2 }, (_, index) => [set[2 * index] as T, set[2 * index + 1] as T]);
}
