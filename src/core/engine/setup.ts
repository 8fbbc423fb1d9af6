import { flatMapped } from '../base/collections';
import { loadTables, type LoadTable } from '../base/tables';
import { planIndex } from '../config/plan-index';
import type { Input, Instance, SchemaFile } from '../model/input';
import type { JudgeSetup } from './judge/context';
import { rulingsOf } from './judge/rulings';
import type { Providers } from './provider';
import { loadSchemas } from './schema/load';

/** Loads the tables that these inputs need. It is the only asynchronous step of the analysis. */
export async function setUp(
  inputs: Input[],
  providers: Providers,
  loadTable: LoadTable,
  schemaFiles?: SchemaFile[],
): Promise<JudgeSetup> {
  // A data source that was read while planning is only in the prior state, and its schema may name a secret.
  const instances = flatMapped(inputs, (input): Instance[] => [...planIndex(input).entries, ...input.drift]);
  const [schemas, tables] = await Promise.all([
    loadSchemas(new Set(instances.map(({ provider }) => provider)), providers.schemas, loadTable, schemaFiles),
    loadTables(providers.part('tables').all.flat(), inputs, loadTable),
  ]);
  return {
    schemas,
    tables,
    rules: rulingsOf(providers.rules),
    noise: providers.part('noise'),
    dataSources: providers.part('dataSources'),
    policyJudges: providers.part('judgePolicy').all,
  };
}
