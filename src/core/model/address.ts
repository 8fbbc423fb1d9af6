/** Resource addresses: their one parser, and the way from an instance to its block, which has no keys. */
import { endOfQuoted, unquote } from '../base/quoted';
import type { Instance } from './input';

export type Key = string | number;

/** `worker["dune"]` in an address. */
export interface Segment {
  name: string;
  keys: Key[];
  /** The position after its last key. */
  end: number;
}

const NAME = /[\w\u00a1-\uffff-]+/y;
/** Plan text writes `[*]` for instances that are not known yet. */
const NUMBER_KEY = /\[(\d+|\*)\]/y;

/** The address or reference that a text begins with. Its keys may hold dots and brackets. */
export function leadingSegments(text: string): Segment[] {
  const segments: Segment[] = [];
  let at = 0;
  do {
    NAME.lastIndex = at;
    const name = NAME.exec(text)?.[0];
    if (!name) break;
    const segment: Segment = { name, keys: [], end: at + name.length };
    while (text[segment.end] === '[' && readKey(text, segment));
    segments.push(segment);
    at = segment.end;
  } while (text[at++] === '.');
  return segments;
}

function readKey(text: string, segment: Segment): boolean {
  const start = segment.end;
  if (text[start + 1] === '"') {
    const end = endOfQuoted(text, start + 1);
    if (text[end] !== ']') return false;
    segment.keys.push(unquote(text.slice(start + 1, end)).replace(/([$%])\1\{/g, '$1{'));
    segment.end = end + 1;
    return true;
  }
  NUMBER_KEY.lastIndex = start;
  const [whole = '', digits] = NUMBER_KEY.exec(text) ?? [];
  if (digits !== undefined && digits !== '*') segment.keys.push(Number(digits));
  segment.end += whole.length;
  return digits !== undefined;
}

/** Nothing unless the whole text is an address. */
export function parseAddress(text: string): Segment[] | undefined {
  const segments = leadingSegments(text);
  return (segments.at(-1)?.end ?? 0) === text.length ? segments : undefined;
}

export type BlockName = Pick<Instance, 'module' | 'type' | 'name'>;

/** `module.a["x"].module.b` gives `a`, `b`. */
export function moduleCalls(module: string): string[] {
  return (parseAddress(module) ?? []).flatMap(({ name }, index) => (index % 2 ? [name] : []));
}

export function callAddress(calls: string[]): string {
  return calls.map((call) => `module.${call}`).join('.');
}

/** A managed resource's address without keys. */
export function blockAddress({ module, type, name }: BlockName): string {
  return `${module && `${callAddress(moduleCalls(module))}.`}${type}.${name}`;
}

/** A block's address in its module: `data.TYPE.NAME`. */
export function blockName({ mode, type, name }: { mode?: string; type?: string; name?: string }): string {
  return mode === 'managed' ? `${type}.${name}` : `${mode}.${type}.${name}`;
}
