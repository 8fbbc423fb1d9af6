import type { Analysis } from '../core/engine/analysis';
import { analyze } from '../core/analyze';
import { refuseIfTooLarge } from '../core/base/limits';
import { readFiles } from '../core/read';
import type { InputFile } from '../core/model/input';
import { release } from '../core/read/release';
import { Refusal } from '../core/base/refusal';
import { parseMuteFile } from '../core/review/mute-file';
import { openReview } from '../core/review/open';
import type { MuteRule, Review } from '../core/model/review';
import type { LoadTable } from '../core/base/tables';
import { isLoneState } from './summary';

/** A Blob crosses to the worker without being copied, and is read only there. */
export interface NamedBlob {
  name: string;
  blob: Blob;
}

export interface Loaded {
  kind: 'review';
  review: Review;
  /** Missing where the file was a Review, or the review was reopened. */
  analysis?: Analysis;
  /** A copy of one state alone, to compare with a second: by then the file on disk may be that second one. */
  state?: NamedBlob;
}

export interface LoadedRules {
  kind: 'mute-rules';
  name: string;
  rules: MuteRule[];
}

export async function loadFiles(
  files: NamedBlob[],
  loadTable: LoadTable,
  onProgress: (stage: string) => void,
): Promise<Loaded | LoadedRules> {
  for (const { name, blob } of files) refuseIfTooLarge(name, blob.size);
  const contents = await Promise.all(files.map(readBlob));
  const reading = readFiles(contents);
  release(contents);
  if (reading.kind === 'mute-rules') {
    return { kind: 'mute-rules', name: reading.name, rules: parseMuteFile(reading.text, reading.name) };
  }
  if (reading.kind === 'review') return { kind: 'review', review: openReview(reading.document) };

  const analysis = await analyze(reading.inputs, loadTable, { unreadable: reading.unreadable, onProgress });
  const [only] = files;
  const state = only && files.length === 1 && isLoneState(analysis.review) ? await copyOf(only) : undefined;
  return { kind: 'review', review: analysis.review, analysis, state };
}

async function readBlob({ name, blob }: NamedBlob): Promise<InputFile> {
  try {
    return { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  } catch {
    throw new Refusal(`${name} could not be read: it may have been moved or overwritten. Choose it again.`);
  }
}

async function copyOf({ name, blob }: NamedBlob): Promise<NamedBlob> {
  return { name, blob: new Blob([await blob.arrayBuffer()]) };
}
