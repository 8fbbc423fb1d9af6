/** Schemas that the user supplies, as `terraform providers schema -json` prints them. */
import * as v from 'valibot';
import { isMap, member, valueAt, type Value } from '../../base/json/value';
import { Refusal } from '../../base/refusal';
import { SCHEMA_COMMAND, type Instance, type SchemaFile } from '../../model/input';
import { deriveFacts, type Block, type ProviderSchema, type Type } from './derive';
import type { Table } from './table';

const SECTIONS = { managed: 'resource_schemas', data: 'data_source_schemas', action: 'action_schemas' } as const;

const Nesting = v.picklist(['single', 'group', 'list', 'set', 'map']);
const TypeShape: v.GenericSchema<Type> = v.lazy(() =>
  v.union([
    v.string(),
    v.tuple([v.picklist(['list', 'set', 'map']), TypeShape]),
    v.tuple([v.literal('object'), v.record(v.string(), TypeShape)]),
    v.tuple([v.literal('tuple'), v.array(TypeShape)]),
  ]),
);
const Attributes: v.GenericSchema<Block['attributes']> = v.lazy(() =>
  v.optional(
    v.record(
      v.string(),
      v.object({
        type: v.optional(TypeShape),
        nested_type: v.optional(v.object({ attributes: v.optional(Attributes), nesting_mode: Nesting })),
        optional: v.optional(v.boolean()),
        computed: v.optional(v.boolean()),
        sensitive: v.optional(v.boolean()),
      }),
    ),
  ),
);
const BlockShape: v.GenericSchema<Block> = v.lazy(() =>
  v.object({
    attributes: v.optional(Attributes),
    block_types: v.optional(v.record(v.string(), v.object({ nesting_mode: Nesting, block: BlockShape }))),
  }),
);

/** The facts of one type, from the last file that has it. Only the types in use are read: a schema can be 50 MB. */
export function suppliedTable(
  files: SchemaFile[],
  { provider, mode, type }: Pick<Instance, 'provider' | 'mode' | 'type'>,
): Pick<Table, 'managed' | 'data' | 'action' | 'shapes'> | undefined {
  if (mode !== 'managed' && mode !== 'data' && mode !== 'action') return undefined;
  const section = SECTIONS[mode];
  for (const { name, providers } of files.toReversed()) {
    const entry = entryOf(providers, provider, section, type);
    if (entry === undefined) continue;
    const block = member(entry, 'block');
    if (!v.is(BlockShape, block)) {
      throw new Refusal(`${name}: the schema of ${type} is damaged. Write it again with \`${SCHEMA_COMMAND}\`.`);
    }
    const schema: ProviderSchema = { [section]: { [type]: { block } } };
    return deriveFacts(provider, schema, { marksComputed: true });
  }
  return undefined;
}

function entryOf(providers: Value, provider: string, section: string, type: string): Value | undefined {
  // Plan text does not say whether a type comes from the provider or from its beta.
  const isOwn = (source: string): boolean => [provider, `${provider}-beta`].includes(source.split('/').at(-1) ?? '');
  const sources = Object.keys(isMap(providers) ? providers : {}).filter(isOwn);
  return sources.map((source) => valueAt(providers, [source, section, type])).find((entry) => entry !== undefined);
}
