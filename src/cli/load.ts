/** From FILE arguments to an Analysis or a Review. */
import type { Analysis } from '../core/engine/analysis';
import { analyze } from '../core/analyze';
import { readFiles } from '../core/read';
import type { Reading } from '../core/model/input';
import { release } from '../core/read/release';
import { Refusal } from '../core/base/refusal';
import { loadFiles, refusalOf } from './files';
import { loadTable } from './site';

async function read(paths: string[]): Promise<Exclude<Reading, { kind: 'mute-rules' }>> {
  const { files, unreadable } = await loadFiles(paths);
  if (files.length === 0) throw refusalOf(unreadable);
  const reading = readFiles(files);
  release(files);
  if (reading.kind === 'mute-rules') {
    throw new Refusal(`${reading.name} holds mute rules. Name it with --rules, and give a plan.`);
  }
  if (unreadable.length === 0) return reading;
  // One of two states would read as a state alone.
  if (reading.kind === 'review' || reading.inputs[0]?.kind === 'state') throw refusalOf(unreadable);
  return { ...reading, unreadable: [...unreadable, ...reading.unreadable] };
}

export async function loadAnalysis(paths: string[]): Promise<Analysis> {
  const reading = await read(paths);
  if (reading.kind === 'review')
    throw new Refusal('A Review does not hold the values for this. Give the plan or the state itself.');
  return analyze(reading.inputs, loadTable, { unreadable: reading.unreadable });
}

export async function loadReview(
  paths: string[],
  { brief = false } = {},
): Promise<Pick<Analysis, 'review' | 'unreadable'>> {
  const reading = await read(paths);
  if (reading.kind === 'review') {
    const { openReview } = await import('../core/review/open');
    return { review: openReview(reading.document), unreadable: [] };
  }
  const { review, unreadable } = await analyze(reading.inputs, loadTable, { unreadable: reading.unreadable, brief });
  return { review, unreadable };
}
