/** Small diff trees for tests of how they are drawn. */

export const same = (value) => whole(value, 'same');
export const added = (value, extra = {}) => ({ ...whole(value, 'added'), verdict: 'real', ...extra });
export const removed = (value, extra = {}) => ({ ...whole(value, 'removed'), verdict: 'real', ...extra });

export function whole(value, status) {
  if (Array.isArray(value)) return { ...list(value.map((item) => whole(item, status))), status };
  if (typeof value !== 'object' || value === null) return { kind: 'value', status, value };
  if ('kind' in value) return { ...value, status };
  const entries = Object.entries(value).map(([key, item]) => [key, whole(item, status)]);
  return { ...map(Object.fromEntries(entries)), status };
}

export function swap(before, after, extra = {}) {
  const sides = { before: whole(before, 'removed'), after: whole(after, 'added') };
  return { kind: 'swap', status: 'changed', verdict: 'real', ...sides, ...extra };
}

export function map(members, extra = {}) {
  const children = Object.entries(members).map(([key, node]) => ({ ...node, key }));
  return { kind: 'map', status: 'changed', children, ...extra };
}

/** Members keep the positions that they come with, and else get those of their place. */
export function list(members, extra = {}) {
  let [from, to] = [0, 0];
  const children = members.map((node) => ({
    ...(node.status !== 'added' && { from: from++ }),
    ...(node.status !== 'removed' && { to: to++ }),
    ...node,
  }));
  return { kind: 'list', status: 'changed', children, ...extra };
}

export const embedded = (language, content, extra = {}) => ({
  kind: 'document',
  status: 'changed',
  language,
  content,
  ...extra,
});

export const update = (members) => ({ action: 'update', tree: map(members) });
