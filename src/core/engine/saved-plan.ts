/** Completes the Input of a saved plan with what takes the providers' tables or the HCL parser. */
import { oncePer } from '../base/collections';
import type { LoadTable } from '../base/tables';
import { ModuleSources } from '../config/hcl/modules';
import { configurationFrom, rootVariables } from '../config/source/configuration';
import type { Input } from '../model/input';
import type { Notice } from '../model/review';
import { addSchemaMarks } from './schema/marks';
import type { Schemas } from './schema/types';

export interface CompletedInput {
  input: Input;
  /** Missing for any other input, and where the parser cannot run. */
  sources?: ModuleSources;
}

const SOURCE_UNREAD: Notice = {
  id: 'source-unread',
  message:
    "The saved plan's source was not read, so no unknown value is computed, and causes and findings may be missing. " +
    "Reading it takes WebAssembly, which is turned off here. If Plansift's host sends a Content-Security-Policy " +
    "header, add 'wasm-unsafe-eval' to its script-src.",
};

/** The smallest WebAssembly module. */
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** The plans of one review share it, and so the trees of the modules that they have in common. */
const parserFrom = oncePer(async (loadTable: LoadTable) => {
  const { loadParser } = await import('../config/hcl/syntax/parser');
  return loadParser((part) => loadTable(`hcl-${part}.wasm`) as Promise<Uint8Array>);
});

export async function completeInput(input: Input, schemas: Schemas, loadTable: LoadTable): Promise<CompletedInput> {
  const { saved } = input;
  if (!saved) return { input };
  const unmarked = addSchemaMarks(input, saved, schemas);
  const notices = unmarked ? [...input.notices, unmarked] : input.notices;
  if (!allowsWebAssembly()) return { input: { ...input, notices: [...notices, SOURCE_UNREAD] } };
  const sources = new ModuleSources(saved, await parserFrom(loadTable));
  const configuration = configurationFrom(sources);
  return { input: { ...input, notices, configuration, variables: rootVariables(saved, configuration) }, sources };
}

function allowsWebAssembly(): boolean {
  try {
    return new WebAssembly.Module(EMPTY_MODULE) instanceof WebAssembly.Module;
  } catch {
    return false;
  }
}
