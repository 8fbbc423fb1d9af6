/** What an expression or a `depends_on` refers to. */
import { oncePerText } from '../base/collections';
import type { Path } from '../base/json/value';
import { parseAddress, type Key } from './address';

export interface Reference {
  text: string;
  /** `own-key` is `each.key` or `count.index`. `other` is `path.module` and its like, and what is not understood. */
  kind: 'resource' | 'module' | 'var' | 'local' | 'each-value' | 'own-key' | 'other';
  /** A resource's is its address in the module, without a key: `data.TYPE.NAME`. */
  name: string;
  /** The literal key of a resource or module. */
  key?: Key;
  /** The attributes and indexes that follow. */
  rest: Path;
}

const BUILT_IN = new Set(['path', 'terraform', 'tofu', 'self', 'ephemeral', 'action', 'each', 'count']);

/** Each call of a module repeats all its references. */
export const parseReference = oncePerText(readReference);

function readReference(text: string): Reference {
  const segments = parseAddress(text) ?? [];
  const head = segments[0]?.name ?? '';
  const length = head === 'data' ? 3 : 2;
  const subject = segments[length - 1];
  if (!subject) return { text, kind: 'other', name: text, rest: [] };
  const tail = segments.slice(length).flatMap(({ name, keys }): Path => [name, ...keys]);
  const rest = [...subject.keys, ...tail];
  if (text === 'each.key' || text === 'count.index') return { text, kind: 'own-key', name: text, rest };
  if (head === 'each' && subject.name === 'value') return { text, kind: 'each-value', name: text, rest };
  if (head === 'var' || head === 'local') return { text, kind: head, name: subject.name, rest };
  if (BUILT_IN.has(head)) return { text, kind: 'other', name: text, rest };
  const keyed = { text, key: subject.keys[0], rest: subject.keys.length ? rest.slice(1) : rest };
  if (head === 'module') return { ...keyed, kind: 'module', name: subject.name };
  const names = segments.slice(0, length).map(({ name }) => name);
  return { ...keyed, kind: 'resource', name: names.join('.') };
}
