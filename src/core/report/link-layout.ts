/**
 * The compact JSON inside a link of format 1. Links live in old pull requests, so nothing here may ever change meaning.
 * A field that this file does not know travels as it is.
 */
import type { DiffNode } from '../model/diff-tree';
import type { Change, Review } from '../model/review';
import { MAX_TREE_DEPTH, tooDeep } from '../review/validate';

const KINDS = ['value', 'unknown', 'secret', 'omitted', 'swap', 'map', 'list', 'document'];
const STATUSES = [undefined, 'same', 'added', 'removed', 'changed'];
const VERDICTS = [undefined, 'real', 'state-only', 'likely-noise', 'noise'];

/** The field that holds a node's content. A swap has two. */
const BODIES = new Map([
  ['value', 'value'],
  ['omitted', 'count'],
  ['map', 'children'],
  ['list', 'children'],
  ['document', 'content'],
]);

type Fields = Record<string, unknown>;

/** Where a list's next member stands on each side, unless it says otherwise. */
interface Cursor {
  from: number;
  to: number;
}

export function toLayout(review: Review): unknown {
  const { rules, changes, ...rest } = review;
  // The prose comes first, where the dictionary is still within deflate's reach.
  return { rules, ...rest, changes: changes.map(packChange) };
}

/** Throws a TypeError on what `toLayout` cannot have written. `openReview` checks the result, and fills in `attributes`. */
export function fromLayout(layout: unknown): unknown {
  const { changes, ...rest } = layout as { changes: Fields[] };
  return { ...rest, changes: changes.map(unpackChange) };
}

/** What most changes have, given their section, address and action. */
function usualFields({ section, address, action, unit }: Fields): Fields {
  const [, module = '', type = ''] =
    /^(?:(module\..*)\.)?(?<!data\.)(?:data\.)?(\w+)\.[\w-]+(?:\[[^[]*)?$/.exec(String(address).slice(0, 500)) ?? [];
  return {
    id: `${unit === undefined ? '' : `${JSON.stringify(unit)}:`}${section}:${address}`,
    verdict: 'real',
    causes: [],
    actions: action === 'replace' ? ['delete', 'create'] : [action],
    type,
    module,
    floor: { verdict: action === 'update' ? 'noise' : 'real' },
  };
}

function packChange({ tree, ...change }: Change): Fields {
  const usual = usualFields(change);
  const unusual = Object.entries(change).filter(
    ([field, value]) => field !== 'attributes' && JSON.stringify(value) !== JSON.stringify(usual[field]),
  );
  return { ...Object.fromEntries(unusual), tree: packNode(tree, undefined) };
}

function unpackChange(packed: Fields): Fields {
  return { ...usualFields(packed), ...packed, attributes: [], tree: unpackNode(packed.tree, undefined, 0) };
}

function usualPlace(status: unknown, cursor: Cursor): Partial<Cursor> {
  if (status === 'added') return { to: cursor.to };
  return status === 'removed' ? { from: cursor.from } : { ...cursor };
}

function advance(cursor: Cursor, { from, to }: Partial<Cursor>): void {
  if (from !== undefined) cursor.from = from + 1;
  if (to !== undefined) cursor.to = to + 1;
}

/**
 * `[code, place, body, other fields]`, without the trailing parts that are absent. The code's digits are the verdict,
 * the status (0 for the parent's) and the kind. The place is a key, 1 for a list's next position, or 0.
 */
function packNode(node: DiffNode, inherited: string | undefined, cursor?: Cursor): unknown[] {
  const { kind, status, verdict, key, from, to, ...fields } = node;
  const usual = cursor && key === undefined && usualPlace(status, cursor);
  const inTurn = usual && usual.from === from && usual.to === to;
  if (cursor) advance(cursor, node);
  const code =
    100 * VERDICTS.indexOf(verdict) + 10 * (status === inherited ? 0 : STATUSES.indexOf(status)) + KINDS.indexOf(kind);
  const inBody = kind === 'swap' ? ['before', 'after'] : [BODIES.get(kind)];
  const others = Object.entries(inTurn ? fields : { from, to, ...fields }).filter(
    ([field, value]) => value !== undefined && !inBody.includes(field),
  );
  const packed = [code, key ?? (inTurn ? 1 : 0), packBody(node)];
  if (others.length > 0) return [...packed, Object.fromEntries(others)];
  return packed[2] === null ? packed.slice(0, 2) : packed;
}

function packBody(node: DiffNode): unknown {
  switch (node.kind) {
    case 'value':
      return node.value;
    case 'omitted':
      return node.count;
    case 'swap':
      return [packNode(node.before, 'removed'), packNode(node.after, 'added')];
    case 'document':
      return packNode(node.content, node.status);
    case 'map':
    case 'list': {
      const cursor = { from: 0, to: 0 };
      return node.children.map((child) => packNode(child, node.status, cursor));
    }
    default:
      return null;
  }
}

function unpackNode(packed: unknown, inherited: string | undefined, depth: number, cursor?: Cursor): Fields {
  if (depth > MAX_TREE_DEPTH) throw tooDeep();
  const [code, place, body = null, others] = packed as [number, unknown, unknown, Fields?];
  const kind = KINDS[code % 10];
  const status = STATUSES[Math.floor(code / 10) % 10] ?? inherited;
  const verdict = VERDICTS[Math.floor(code / 100)];
  const node: Fields = {
    ...others,
    kind,
    status,
    ...(verdict && { verdict }),
    ...(typeof place === 'string' && { key: place }),
    ...(place === 1 && cursor && usualPlace(status, cursor)),
  };
  if (cursor) advance(cursor, node);
  const field = BODIES.get(kind ?? '');
  if (kind === 'swap') {
    const [before, after] = body as unknown[];
    node.before = unpackNode(before, 'removed', depth + 1);
    node.after = unpackNode(after, 'added', depth + 1);
  } else if (field === 'children') {
    const next = { from: 0, to: 0 };
    node.children = (body as unknown[]).map((child) => unpackNode(child, status, depth + 1, next));
  } else if (field) node[field] = field === 'content' ? unpackNode(body, status, depth + 1) : body;
  return node;
}
