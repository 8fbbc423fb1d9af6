import * as v from 'valibot';
import { remember } from '../../base/collections';
import type { LoadTable } from '../../base/tables';
import type { SchemaFile } from '../../model/input';
import { suppliedTable } from './supplied';
import { ANY_KEY, ENTRY, FLAG, shortType, Table, tableName } from './table';
import type { Facts, Schemas } from './types';

/** By the name of a Terraform provider: the provider whose shipped table describes it. */
export type SchemaTables = ReadonlyMap<string, string>;

/** Loads the tables of those providers that have one. Rejects if one cannot be had or is malformed. `files` outrank them. */
export async function loadSchemas(
  providers: Iterable<string>,
  tables: SchemaTables,
  loadTable: LoadTable,
  files: SchemaFile[] = [],
): Promise<Schemas> {
  const wanted = new Set([...providers].flatMap((provider) => tables.get(provider) ?? []));
  const loading = [...wanted].map(async (provider) => {
    const table = await loadTable(tableName(provider));
    if (!v.is(Table, table)) throw damaged(provider);
    return [provider, new ProviderSchema(provider, table)] as const;
  });
  const schemas = new Map<string, ProviderSchema>(await Promise.all(loading));
  const shipped: Schemas['of'] = ({ provider, mode, type }) =>
    schemas.get(tables.get(provider) ?? '')?.factsOf(mode, type);
  if (files.length === 0) return { of: shipped };

  const merged = new Map<string, { facts: Facts | undefined }>();
  const merge: Schemas['of'] = (instance) => {
    const table = suppliedTable(files, instance);
    const supplied = table && new ProviderSchema(instance.provider, table).factsOf(instance.mode, instance.type);
    const known = shipped(instance);
    if (!supplied) return known;
    return known ? withSecretsOf(known, supplied) : { ...supplied, unvetted: true };
  };
  return {
    of: (instance) =>
      remember(merged, `${instance.provider} ${instance.mode} ${instance.type}`, () => ({ facts: merge(instance) }))
        .facts,
  };
}

/** The schema of an older version must not uncover what a newer one calls sensitive. */
function withSecretsOf(shipped: Facts, supplied: Facts): Facts {
  return {
    ...supplied,
    sensitive: supplied.sensitive || shipped.sensitive,
    child: (name) => withSecretsOf(shipped.child(name), supplied.child(name)),
  };
}

function damaged(provider: string): Error {
  return new Error(`The table ${tableName(provider)}.json is damaged. Reload the page, or install Plansift again.`);
}

class ProviderSchema {
  private readonly roots = { managed: new Map(), data: new Map(), action: new Map() } as Record<
    'managed' | 'data' | 'action',
    Map<string, Facts | undefined>
  >;

  constructor(
    private readonly provider: string,
    private readonly table: Omit<Table, 'source' | 'version' | 'licence'>,
  ) {}

  factsOf(mode: string, type: string): Facts | undefined {
    if (mode !== 'managed' && mode !== 'data' && mode !== 'action') return undefined;
    const roots = this.roots[mode];
    if (!roots.has(type)) {
      const name = shortType(this.provider, type);
      const shape = Object.hasOwn(this.table[mode], name) ? this.table[mode][name] : undefined;
      roots.set(type, shape === undefined ? undefined : this.decode('', shape));
    }
    return roots.get(type);
  }

  /** A shape is read when its first child is asked for: some types unfold to many thousands of blocks. */
  private decode(flags: string, shape: string): Facts {
    const inherited = [FLAG.readOnly, FLAG.sensitive, FLAG.dynamic].filter((flag) => flags.includes(flag)).join('');
    let children: Map<string, Facts> | undefined;
    let other: Facts | undefined;
    const facts: Facts = {
      set: flags.includes(FLAG.set),
      readOnly: flags.includes(FLAG.readOnly),
      computed: flags.includes(FLAG.computed),
      sensitive: flags.includes(FLAG.sensitive),
      freeForm: flags.includes(FLAG.map) || flags.includes(FLAG.dynamic),
      child: (name) => {
        children ??= this.childrenOf(shape, inherited);
        other ??= children.get(ANY_KEY) ?? (flags === inherited && !shape ? facts : this.decode(inherited, ''));
        return children.get(name) ?? other;
      },
    };
    return facts;
  }

  private childrenOf(shape: string, inherited: string): Map<string, Facts> {
    const entries = (shape ? shape.split(' ') : []).map((entry) => {
      const [, name, flags, number] = ENTRY.exec(entry) ?? [];
      const below = number ? this.table.shapes[Number(number)] : '';
      if (name === undefined || below === undefined) throw damaged(this.provider);
      return [name, this.decode(inherited + flags, below)] as const;
    });
    return new Map(entries);
  }
}
