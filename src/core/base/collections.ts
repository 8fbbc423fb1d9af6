/** The items under each key, in the order in which the keys first occur. Node 20 has no `Map.groupBy`. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups as Map<K, [T, ...T[]]>;
}

/** As `items.flatMap`, which V8 runs several times slower than this loop. For what runs once or more for each resource. */
export function flatMapped<T, U>(items: readonly T[], map: (item: T) => U | readonly U[]): U[] {
  const all: U[] = [];
  for (let at = 0; at < items.length; at++) {
    const mapped = map(items[at] as T);
    if (!Array.isArray(mapped)) all.push(mapped as U);
    else for (let inner = 0; inner < mapped.length; inner++) all.push(mapped[inner] as U);
  }
  return all;
}

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** The entry under `key`, which is computed and stored on first use. */
export function remember<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  compute: () => V,
): V {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = compute()));
  return value;
}

/** `compute`, run once for each object and remembered for as long as that object lives. */
export function oncePer<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as V;
  };
}

/** Plans repeat a few thousand names. Past this many the input is choosing them, and the memory starts afresh. */
const MAX_REMEMBERED_TEXTS = 20_000;

/** `compute`, run once for each text, such as an attribute's name. */
export function oncePerText<V>(compute: (text: string) => V): (text: string) => V {
  const results = new Map<string, V>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MAX_REMEMBERED_TEXTS) results.clear();
      results.set(text, (result = compute(text)));
    }
    return result;
  };
}
