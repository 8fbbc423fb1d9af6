/** The one entrance for every input. */
import { refuseIfTooLarge } from '../base/limits';
import { Refusal } from '../base/refusal';
import type { Content } from './content';
import { isConfiguration } from './configuration-files';
import { readContents } from './file';
import { withoutLesserForms } from './forms';
import type { Input, InputFile, Reading, SchemaFile } from '../model/input';
import { NEXT_STEP, OtherContent } from './refusals';
import { compareStates, singleState } from './state/compare';
import { nameUnits } from './units';

export type Found = Content & { file: string };

export interface Unreadable {
  name: string;
  message: string;
  /** It shows no sign of a plan or a state, as opposed to one that is damaged. */
  isOtherContent?: true;
}

/** Reads plans, states, a Review or mute rules. Throws a `Refusal` if nothing can be shown. */
export function readFiles(files: InputFile[]): Reading {
  if (!files.length) throw new Refusal(`There is no file to read. ${NEXT_STEP}`);
  const { found, unreadable } = readEach(files);
  return readingOf(found, unreadable);
}

export function readEach(files: InputFile[]): { found: Found[]; unreadable: Unreadable[] } {
  const unreadable: Unreadable[] = [];
  const found = files.flatMap(({ name, bytes }): Found[] => {
    try {
      refuseIfTooLarge('The file', bytes.length);

      return readContents(bytes).map((content) => ({ ...content, file: name }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof OtherContent && files.length > 1 && isConfiguration(name, bytes)) return [];
      unreadable.push({ name, message: error.message, ...(error instanceof OtherContent && { isOtherContent: true }) });
      return [];
    }
  });
  return { found, unreadable };
}

export function schemaFilesIn(found: Found[]): SchemaFile[] {
  return found.flatMap((each) => (each.kind === 'schemas' ? [{ name: each.file, providers: each.providers }] : []));
}

/** What the files' contents are when taken together. */
export function readingOf(found: Found[], failed: Unreadable[]): Reading {
  const unreadable = failed.map(({ name, message }) => ({ name, message }));
  const only = found.length === 1 && !unreadable.length ? found[0] : undefined;
  if (only?.kind === 'review') return { kind: 'review', document: only.document };
  if (only?.kind === 'mute-rules') return { kind: 'mute-rules', name: only.file, text: only.text };
  for (const { kind, file } of found) {
    if (kind === 'review') unreadable.push({ name: file, message: 'This is a saved review. Open it by itself.' });
    if (kind === 'schemas') {
      const message = 'These are provider schemas, not a plan or a state. Pass them with --schema, and give a plan.';
      unreadable.push({ name: file, message });
    }
    if (kind === 'mute-rules')
      unreadable.push({ name: file, message: 'These are mute rules. Load them by themselves.' });
  }
  return { kind: 'inputs', inputs: inputsOf(found, unreadable), unreadable };
}

function inputsOf(found: Found[], unreadable: Unreadable[]): Input[] {
  const plans = withoutLesserForms(found.filter((content) => content.kind === 'plan'));
  const states = found.filter((content) => content.kind === 'state');
  if (plans.length && states.length) {
    throw new Refusal('A plan is mixed with a state, and the two cannot be compared. Give plans alone, or two states.');
  }
  if (plans.length === 1 && !unreadable.length) return plans.map(({ input }) => input);
  if (plans.length)
    return nameUnits(
      plans,
      unreadable.map(({ name }) => name),
    );
  if (states.length > 2)
    throw new Refusal(`These are ${states.length} states. Give two, the older first, or one alone.`);

  const [older, newer] = states;
  if (older && newer) return [compareStates(older.snapshot, newer.snapshot)];
  // Where one of two states is unreadable, the other alone would look like a comparison without changes.
  if (older && !unreadable.length) return [singleState(older.snapshot)];
  throw noneReadable(unreadable);
}

const MAX_NAMED = 5;

function noneReadable(unreadable: Unreadable[]): Refusal {
  const lines = unreadable.slice(0, MAX_NAMED).map(({ name, message }) => (name ? `${name}: ${message}` : message));
  if (unreadable.length > MAX_NAMED) lines.push(`${unreadable.length - MAX_NAMED} more files cannot be read either.`);
  return new Refusal(lines.join('\n'));
}
