import { analyze } from '../../src/core/analyze';
import { readFiles } from '../../src/core/read';
import { loadTable } from './fixtures';

export async function analysisOf(...files) {
  const reading = readFiles(files);
  if (reading.kind !== 'inputs') throw new Error(`expected plans or states, got ${reading.kind}`);
  return analyze(reading.inputs, loadTable, { unreadable: reading.unreadable });
}

export const reviewOf = async (...files) => (await analysisOf(...files)).review;
