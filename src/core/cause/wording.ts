const NAMED = 3;

/** `a, b and c`, or `a, b, c and 7 more`. `total` counts those that were left out before. */
export function listed(names: string[], joiner = 'and', total?: number): string {
  const distinct = [...new Set(names)];
  const more = Math.max(total ?? 0, distinct.length) - Math.min(NAMED, distinct.length);
  const words = distinct.slice(0, NAMED).concat(more > 0 ? [`${more} more`] : []);
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} ${joiner} ${words.at(-1)}` : (words[0] ?? '');
}
