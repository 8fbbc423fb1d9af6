import type { Analysis } from '../core/engine/analysis';
import { analyze } from '../core/analyze';
import { refuseIfTooLarge } from '../core/base/limits';
import { readEach, schemaFilesIn, type Unreadable } from '../core/read';
import type { InputFile, SchemaFile } from '../core/model/input';
import { release } from '../core/read/release';
import { Refusal } from '../core/base/refusal';
import { openReview } from '../core/review/open';
import type { Review } from '../core/model/review';
import type { LoadTable } from '../core/base/tables';
import type { MuteSet } from '../store/database';
import { sortOut, type Sorted } from './sort-out';
import { isLoneState } from './summary';

/** A Blob crosses to the worker without being copied, and is read only there. */
export interface NamedBlob {
  name: string;
  blob: Blob;
}

export interface Loaded {
  review: Review;
  /** Missing where the file was a Review, or the review was reopened. */
  analysis?: Analysis;
  /** A copy of one state alone, to compare with a second: by then the file on disk may be that second one. */
  state?: NamedBlob;
}

export async function loadFiles(
  files: NamedBlob[],
  loadTable: LoadTable,
  onProgress: (stage: string) => void,
): Promise<{ loaded?: Loaded; ruleFiles: MuteSet[]; schemas: NamedBlob[] }> {
  const { reading, ruleFiles, notice, stateName, schemaFiles } = await read(files);
  const isSchema = ({ name }: NamedBlob): boolean => schemaFiles.some((each) => each.name === name);
  const schemas = await Promise.all(files.filter(isSchema).map(copyOf));
  if (!reading || reading.kind === 'mute-rules') return { ruleFiles, schemas };
  const analysis =
    reading.kind === 'inputs' ? await analyze(reading.inputs, loadTable, { onProgress, schemaFiles }) : undefined;
  const review = reading.kind === 'review' ? openReview(reading.document) : (analysis as Analysis).review;
  if (notice) review.notices.unshift(notice);
  const stateFile = isLoneState(review) ? files.find(({ name }) => name === stateName) : undefined;
  return { loaded: { review, analysis, state: stateFile && (await copyOf(stateFile)) }, ruleFiles, schemas };
}

async function read(files: NamedBlob[]): Promise<Sorted & { stateName?: string; schemaFiles: SchemaFile[] }> {
  const contents: InputFile[] = [];
  const unopened: Unreadable[] = [];
  for (const { name, blob } of files) {
    try {
      contents.push({ name, bytes: await bytesOf(blob) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unopened.push({ name, message: error.message });
    }
  }
  const { found, unreadable } = readEach(contents);
  release(contents);
  const stateName = found.find(({ kind }) => kind === 'state')?.file;
  return { ...sortOut(found, [...unopened, ...unreadable]), stateName, schemaFiles: schemaFilesIn(found) };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  refuseIfTooLarge('The file', blob.size);
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Refusal('The file could not be read: it may have been moved or overwritten. Choose it again.');
  }
}

async function copyOf({ name, blob }: NamedBlob): Promise<NamedBlob> {
  return { name, blob: new Blob([await blob.arrayBuffer()]) };
}
