/** Boils one provider's part of `terraform providers schema -json` down to the facts that Plansift uses. */
import { ANY_KEY, ENTRY, FLAG, shortType, type Table } from './table';

export type Type = string | ['list' | 'set' | 'map', Type] | ['object', Record<string, Type>] | ['tuple', Type[]];
type Nesting = 'single' | 'group' | 'list' | 'set' | 'map';

interface Attribute {
  type?: Type;
  nested_type?: Block & { nesting_mode: Nesting };
  optional?: boolean;
  computed?: boolean;
  sensitive?: boolean;
}

export interface Block {
  attributes?: Record<string, Attribute>;
  block_types?: Record<string, { nesting_mode: Nesting; block: Block }>;
}

type Blocks = Record<string, { block: Block }>;

export interface ProviderSchema {
  resource_schemas?: Blocks;
  data_source_schemas?: Blocks;
  action_schemas?: Blocks;
}

interface Outline {
  flags: string;
  children: [string, Outline][];
}

/** The shipped tables have the `computed` flag only inside blocks, since on every attribute it would double their size. */
export function deriveFacts(
  provider: string,
  schema: ProviderSchema,
  { marksComputed = false } = {},
): Omit<Table, 'source' | 'version' | 'licence'> {
  const numbers = new Map<string, number>();
  const numberOf = (shape: string): number => {
    if (!numbers.has(shape)) numbers.set(shape, numbers.size);
    return numbers.get(shape) as number;
  };
  const shapeOf = (children: Outline['children'], leftOut: string, leftOutHere = ''): string =>
    children
      .flatMap(([name, outline]) => {
        const flags = [...outline.flags].filter((flag) => !(leftOut + leftOutHere).includes(flag)).join('');
        const below = shapeOf(outline.children, flags.includes(FLAG.readOnly) ? leftOut + FLAG.readOnly : leftOut);
        // The keys of an object type may be any text, which a shape cannot hold.
        return (flags || below) && ENTRY.test(`${name}:`) ? [`${name}:${flags}${below && numberOf(below)}`] : [];
      })
      .join(' ');
  const typesOf = (blocks: Blocks = {}, leftOut = ''): Record<string, string> =>
    Object.fromEntries(
      Object.entries(blocks).map(([type, { block }]) => [
        shortType(provider, type),
        shapeOf(ofBlock(block), leftOut, marksComputed ? '' : FLAG.computed),
      ]),
    );
  return {
    managed: typesOf(schema.resource_schemas),
    // Nearly all of a data source is read-only, and no rule asks, so the tables save the room.
    data: typesOf(schema.data_source_schemas, FLAG.readOnly + FLAG.computed),
    action: typesOf(schema.action_schemas),
    shapes: [...numbers.keys()],
  };
}

function ofBlock({ attributes = {}, block_types: blocks = {} }: Block): Outline['children'] {
  return [
    ...Object.entries(attributes).map(([name, attribute]): [string, Outline] => [name, ofAttribute(attribute)]),
    ...Object.entries(blocks).map(([name, each]): [string, Outline] => [name, nested(each.nesting_mode, each.block)]),
  ];
}

function ofAttribute(attribute: Attribute): Outline {
  const { type = 'string', nested_type: block, computed, optional, sensitive } = attribute;
  const { flags, children } = block ? nested(block.nesting_mode, block) : ofType(type);
  // Older providers take a list of objects as blocks too, and so as a dynamic block.
  const takesBlocks = !block && (type[0] === 'list' || type[0] === 'set') && type[1]?.[0] === 'object';
  const origin = !computed ? '' : !optional ? FLAG.readOnly : takesBlocks ? '' : FLAG.computed;
  return { flags: flags + origin + (sensitive ? FLAG.sensitive : ''), children };
}

function nested(nesting: Nesting, block: Block): Outline {
  const members = { flags: nesting === 'set' ? FLAG.set : '', children: ofBlock(block) };
  return nesting === 'map' ? mapOf(members) : members;
}

function mapOf(members: Outline): Outline {
  return { flags: FLAG.map, children: [[ANY_KEY, members]] };
}

function ofType(type: Type): Outline {
  if (typeof type === 'string' || type[0] === 'tuple') {
    return { flags: type === 'dynamic' ? FLAG.dynamic : '', children: [] };
  }
  if (type[0] === 'object') {
    return { flags: '', children: Object.entries(type[1]).map(([name, each]) => [name, ofType(each)]) };
  }
  const members = ofType(type[1]);
  if (type[0] === 'map') return mapOf(members);
  // Members share their list's facts, so lists within lists count as sets only if every level is one.
  const flags = members.flags.replace(FLAG.set, '');
  return { ...members, flags: isSetThroughout(type) ? FLAG.set + flags : flags };
}

function isSetThroughout(type: Type): boolean {
  if (typeof type === 'string' || type[0] === 'object' || type[0] === 'map') return true;
  return type[0] === 'set' && isSetThroughout(type[1]);
}
