/** `a, b and c`, or `a, b, c and 7 more` past `most` names. `total` counts those that were left out before. */
export function listed(names: string[], { joiner = 'and', most = 3, total = 0 } = {}): string {
  const distinct = [...new Set(names)];
  const more = Math.max(total, distinct.length) - Math.min(most, distinct.length);
  const words = distinct.slice(0, most).concat(more > 0 ? [`${more} more`] : []);
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} ${joiner} ${words.at(-1)}` : (words[0] ?? '');
}
