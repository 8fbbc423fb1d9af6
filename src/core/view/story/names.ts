/** Names changes in a sentence: few by their addresses, many by their block, their module or their number. */
import { groupBy } from '../../base/collections';
import { listed } from '../../base/listed';
import type { Change } from '../../model/review';
import { spellLine } from '../draw/spell';
import { withoutKeys } from '../wording';

export type Named = Pick<Change, 'address' | 'unit'> & Partial<Pick<Change, 'module' | 'type' | 'deposed'>>;

const LONGEST_CODE = 240;
const MOST_BLOCKS = 4;
const LONGEST_LIST = 160;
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

export function namesOf(things: Named[], nouns = 'resources'): string {
  const units = [...new Set(things.flatMap(({ unit }) => unit ?? []))];
  const where = units.length === 0 ? '' : ` in ${units.length > 2 ? `${units.length} plans` : codes(units)}`;
  return addressesOf(things, nouns) + where;
}

/** For what is dangerous: the first few by name, however many there are. */
export function firstNamesOf(things: Named[]): string {
  const blocks = new Set(things.map(({ address }) => withoutKeys(address)));
  if (blocks.size <= 2) return namesOf(things);
  return listed(
    things.slice(0, 3).map((thing) => namesOf([thing])),
    { total: things.length },
  );
}

function blockName(instances: Named[]): string {
  const addresses = [...new Set(instances.map(({ address }) => address))];
  const name = code(commonAddress(addresses));
  if (addresses.length > 1) return `${addresses.length} instances of ${name}`;
  return instances.every(({ deposed }) => deposed !== undefined) ? `a deposed object of ${name}` : name;
}

function addressesOf(things: Named[], nouns: string): string {
  const blocks = [...groupBy(things, ({ address }) => withoutKeys(address)).values()];
  const names = blocks.slice(0, MOST_BLOCKS).map(blockName);
  if (blocks.length <= 2 || (blocks.length <= MOST_BLOCKS && names.join().length <= LONGEST_LIST))
    return listed(names, { most: MOST_BLOCKS });
  const types = [...new Set(things.flatMap(({ type }) => type || []))];
  const count = `${things.length} ${types.length === 1 ? `${codes(types)} ` : ''}${nouns}`;
  const modules = [...groupBy(things, ({ module = '' }) => withoutKeys(module))];
  if (modules.length > 3 || modules.some(([name]) => name === ''))
    return types.length === 2 || types.length === 3 ? `${count} (${codes(types)})` : count;
  return `${count} in ${codes(modules.map(([, own]) => commonAddress(own.map(({ module = '' }) => module))))}`;
}

/** `verb(things, 'is', 'are')` */
export function verb(things: unknown[], one: string, many: string): string {
  return things.length === 1 ? one : many;
}

export function idsOf(changes: Pick<Change, 'id'>[]): string[] {
  return changes.map(({ id }) => id);
}
