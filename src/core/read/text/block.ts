/** One block of plan text, or one output, as a change. What cannot be parsed is kept as text. */
import { valueAt } from '../../json/value';
import { addressOf, modeOf, outputInstance, providerOf } from '../address';
import type { InputChange } from '../input';
import { headingOf, type Heading, type Subject } from './heading';
import { Unparsable, type Cursor, type Line } from './lines';
import { valuesOf, type Sides } from './sides';
import { ValueParser } from './values';

export interface Block {
  change: InputChange;
  /** False if the text ends, or goes on to something else, before the block does. */
  isClosed: boolean;
}

export interface Opener {
  subject: Subject;
  mark: string;
}

const OPENER = /^(resource|data|action|ephemeral)\s+"([^"]+)"\s+"([^"]+)"\s+\{\}?(?:\s+# forces replacement)?$/;
const OUTPUT = /^([^\s"=#]+)\s+= /;
const NOTHING: Sides = { before: undefined, after: undefined };

const ACTIONS_BY_MARK: Record<string, string[]> = {
  '+': ['create'],
  '-': ['delete'],
  '~': ['update'],
  '.': ['forget'],
  '<=': ['read'],
  '-/+': ['delete', 'create'],
  '+/-': ['create', 'delete'],
  './+': ['forget', 'create'],
  '+/.': ['create', 'forget'],
};

export function openerOf({ mark, text }: Line, module = ''): Opener | undefined {
  const [, keyword, type, name] = OPENER.exec(text) ?? [];
  if (!type || !name) return undefined;
  const parts = { module, mode: modeOf(keyword), type, name };
  return { subject: { ...parts, address: addressOf(parts), provider: providerOf(undefined, type) }, mark };
}

/** Reads from the opening line. `start` is the position of the heading, or else of that line. */
export function readBlock(
  cursor: Cursor,
  { subject, mark }: Opener,
  heading: Heading | undefined,
  start: number,
): Block {
  const actions = subject.mode === 'action' ? ['invoke'] : actionsOf(mark, heading);
  const known = { ...subject, ...heading?.subject, actions };
  const column = cursor.line?.column ?? 0;
  const parser = new ValueParser(cursor);
  try {
    const values = valuesOf(sidesFor(actions, parser.resource()));
    const replacePaths = parser.replacePaths.length ? parser.replacePaths : undefined;
    if (replacePaths) known.reason ??= 'replace_because_cannot_update';
    return { change: { ...known, ...values, replacePaths }, isClosed: true };
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    const isClosed = skipRestOfBlock(cursor, column);
    return { change: unparsed(known, cursor.since(start)), isClosed };
  }
}

/** A heading whose block is missing, as in a list made with `grep`. */
export function headingAlone({ subject, actions = ['unknown'] }: Heading, text: string): InputChange {
  return unparsed({ ...subject, actions }, text);
}

export function readOutput(cursor: Cursor): Block | undefined {
  const { mark = '', text = '', column = 0 } = cursor.line ?? {};
  const name = OUTPUT.exec(text)?.[1];
  const actions = ACTIONS_BY_MARK[mark];
  if (!name || !actions) return undefined;
  const start = cursor.position;
  const known = { ...outputInstance(name), actions };
  try {
    return { change: { ...known, ...valuesOf(new ValueParser(cursor).output()) }, isClosed: true };
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    if (cursor.position === start) cursor.advance();
    while (cursor.line && (!cursor.line.text || cursor.line.column > column + 2)) cursor.advance();
    return { change: unparsed(known, cursor.since(start)), isClosed: cursor.line !== undefined };
  }
}

/** Where the heading and the mark disagree, the graver of the two holds. */
function actionsOf(mark: string, heading: Heading | undefined): string[] {
  const marked = ACTIONS_BY_MARK[mark];
  const said = heading?.actions;
  if (marked && marked.length > 1) return marked;
  return (said?.includes('delete') ? said : (marked ?? said)) ?? ['unknown'];
}

function sidesFor(actions: string[], { before, after }: Sides): Sides {
  const action = actions.join();
  if (action === 'invoke') return { before: undefined, after: valueAt(after, ['config', 0]) ?? {} };
  if (action === 'create' || action === 'read') return { before: undefined, after };
  return action === 'delete' || action === 'forget' ? { before, after: undefined } : { before, after };
}

function unparsed(known: Subject & { actions: string[] }, text: string): InputChange {
  // As a no-op it could be passed over.
  const actions = known.actions.join() === 'no-op' ? ['unknown'] : known.actions;
  return { ...known, actions, ...valuesOf(NOTHING), unparsed: text };
}

/**
 * Moves past the block's closing brace, and tells whether there is one. Whatever is indented deeper belongs to the
 * block, so that nothing in a heredoc is taken for a heading.
 */
function skipRestOfBlock(cursor: Cursor, column: number): boolean {
  for (let line = cursor.line; line; cursor.advance(), line = cursor.line) {
    if (line.column > column + 2) continue;
    if (line.text === '}') {
      cursor.advance();
      return line.column > 0;
    }
    if (line.text.startsWith('Plan: ') || openerOf(line) || (line.text.startsWith('#') && headingOf(line.text))) break;
  }
  return false;
}
