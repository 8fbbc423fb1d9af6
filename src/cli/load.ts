/** From FILE arguments to an Analysis or a Review. */
import type { Analysis } from '../core/engine/analysis';
import { analyze, type AnalyzeOptions } from '../core/analyze';
import { readEach, readFiles, schemaFilesIn } from '../core/read';
import { SCHEMA_COMMAND, type Input, type Reading, type SchemaFile } from '../core/model/input';
import { release } from '../core/read/release';
import { Refusal } from '../core/base/refusal';
import { loadFile, loadFiles, refusalOf } from './files';
import { loadTable } from './site';

async function read(paths: string[]): Promise<Exclude<Reading, { kind: 'mute-rules' }>> {
  const { files, unreadable } = await loadFiles(paths);
  if (files.length === 0) throw refusalOf(unreadable);
  const reading = readFiles(files);
  release(files);
  if (reading.kind === 'mute-rules') {
    throw new Refusal(`${reading.name} holds mute rules. Pass it with --rules, and give a plan.`);
  }
  if (unreadable.length === 0) return reading;
  // One of two states would read as a state alone.
  if (reading.kind === 'review' || reading.inputs[0]?.kind === 'state') throw refusalOf(unreadable);
  return { ...reading, unreadable: [...unreadable, ...reading.unreadable] };
}

export async function loadSchemaFiles(paths: string[]): Promise<SchemaFile[]> {
  const read = async (name: string): Promise<SchemaFile[]> => {
    const { found, unreadable } = readEach([{ name, bytes: await loadFile(name) }]);
    const files = schemaFilesIn(found);
    if (files.length > 0) return files;
    const fault = unreadable.length > 0 ? 'is empty, cut short or something other than' : 'is not';
    throw new Refusal(
      `--schema: ${name} ${fault} the output of \`${SCHEMA_COMMAND}\`. Run that after \`terraform init\`.`,
    );
  };
  return (await Promise.all(paths.map(read))).flat();
}

export async function loadAnalysis(paths: string[]): Promise<Analysis> {
  const reading = await read(paths);
  if (reading.kind === 'review')
    throw new Refusal('A saved review does not hold the values for this. Give the plan or the state itself.');
  return analyze(reading.inputs, loadTable, { unreadable: reading.unreadable });
}

export async function loadReview(
  paths: string[],
  options: Pick<AnalyzeOptions, 'brief' | 'schemaFiles' | 'asksUncertainties'> = {},
): Promise<Pick<Analysis, 'review' | 'unreadable'> & { inputs?: Input[] }> {
  const reading = await read(paths);
  if (reading.kind === 'review') {
    const { openReview } = await import('../core/review/open');
    return { review: openReview(reading.document), unreadable: [] };
  }
  const { review, unreadable } = await analyze(reading.inputs, loadTable, {
    unreadable: reading.unreadable,
    ...options,
  });
  return { review, unreadable, inputs: reading.inputs };
}
