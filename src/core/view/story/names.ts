/** Names changes in a sentence: few by their addresses, many by their block, their module or their number. */
import { groupBy } from '../../base/collections';
import { listed } from '../../base/listed';
import type { Change } from '../../model/review';
import { spellLine } from '../draw/spell';
import { counted, withoutKeys } from '../wording';

export type Named = Pick<Change, 'address' | 'unit'> & Partial<Pick<Change, 'module' | 'type'>>;

const LONGEST_CODE = 240;
const KEY = /(\[(?:\d+|"(?:[^"\\]|\\.)*")\])/;

export function code(text: string): string {
  const short = text.length > LONGEST_CODE ? `${Array.from(text.slice(0, LONGEST_CODE)).slice(0, -1).join('')}…` : text;
  return `\`${spellLine(short).replaceAll('`', '\\u0060') || ' '}\``;
}

export function codes(texts: string[], most = 3): string {
  return listed(texts.map(code), { most });
}

/** The address of a block's instances, with `[*]` only where their keys differ. */
function commonAddress(addresses: string[]): string {
  const [first = [], ...others] = addresses.map((address) => address.split(KEY));
  return first.map((part, at) => (others.every((parts) => parts[at] === part) ? part : '[*]')).join('');
}

export function namesOf(things: Named[], noun = 'resource', nouns = `${noun}s`): string {
  const units = [...new Set(things.flatMap(({ unit }) => unit ?? []))];
  const where = units.length === 0 ? '' : ` in ${units.length > 2 ? `${units.length} plans` : codes(units)}`;
  return addressesOf(things, noun, nouns) + where;
}

/** For what is dangerous: the first few by name, however many there are. */
export function firstNamesOf(things: Named[]): string {
  const blocks = new Set(things.map(({ address }) => withoutKeys(address)));
  return blocks.size <= 2
    ? namesOf(things)
    : `${things
        .slice(0, 2)
        .map((thing) => namesOf([thing]))
        .join(', ')} and ${things.length - 2} more`;
}

function addressesOf(things: Named[], noun: string, nouns: string): string {
  const blocks = [...groupBy(things, ({ address }) => withoutKeys(address)).values()];
  if (blocks.length <= (things.some(({ module }) => module) ? 2 : 3)) {
    return listed(
      blocks.map((block) => {
        const addresses = [...new Set(block.map(({ address }) => address))];
        const name = code(commonAddress(addresses));
        return addresses.length > 1 ? `${addresses.length} instances of ${name}` : name;
      }),
    );
  }
  const types = new Set(things.map(({ type }) => type));
  const [type] = types;
  const count = `${things.length} ${type && types.size === 1 ? `${code(type)} ` : ''}${things.length === 1 ? noun : nouns}`;
  const modules = [...groupBy(things, ({ module = '' }) => withoutKeys(module))];
  if (modules.length > 3 || modules.some(([name]) => name === '')) return count;
  return `${count} in ${codes(modules.map(([, own]) => commonAddress(own.map(({ module = '' }) => module))))}`;
}

/** `verb(things, 'is', 'are')` */
export function verb(things: unknown[], one: string, many: string): string {
  return things.length === 1 ? one : many;
}

export function idsOf(changes: Pick<Change, 'id'>[]): string[] {
  return changes.map(({ id }) => id);
}

export function entries(count: number): string {
  return counted(count, 'entry', 'entries');
}
