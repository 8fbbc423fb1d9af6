/** One block of plan text, or one output, as a change. What cannot be parsed is kept as text. */
import { valueAt } from '../../base/json/value';
import { addressOf, modeOf, outputInstance, providerOf, type AddressParts } from '../address';
import { blankChange } from '../change';
import type { InputChange } from '../../model/input';
import { MASK } from './ci-masks';
import { headingOf, type Heading } from './heading';
import { Unparsable, type Cursor, type Line } from './lines';
import { setValues, type Sides } from './sides';
import { ValueParser } from './values';

export interface Block {
  change: InputChange;
  /** False if the text ends, or goes on to something else, before the block does. */
  isClosed: boolean;
}

export interface Opener extends AddressParts {
  mark: string;
}

const OPENER =
  /^(resource|data|action|ephemeral)\s+"([^"]+)"\s+"([^"]+)"\s+(?:\{\}?|\*{3,6})(?:\s+# forces replacement)?$/;
const OUTPUT = /^([^\s"=#]+)\s+= /;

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
  return type && name ? { module, mode: modeOf(keyword), type, name, mark } : undefined;
}

/** Reads from the opening line. `start` is the position of the heading, or else of that line. */
export function readBlock(cursor: Cursor, opener: Opener, heading: Heading | undefined, start: number): Block {
  const change =
    heading?.change ??
    blankChange({ ...opener, address: addressOf(opener), provider: providerOf(undefined, opener.type) }, []);
  change.actions = opener.mode === 'action' ? ['invoke'] : actionsOf(opener.mark, change.actions);
  const column = cursor.line?.column ?? 0;
  const parser = new ValueParser(cursor, !heading || heading.isDrift);
  try {
    setValues(change, sidesFor(change.actions, parser.resource()));
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    const isClosed = skipRestOfBlock(cursor, column);
    return { change: unparsed(change, cursor.since(start)), isClosed };
  }
  if (parser.ciMasks.mayHideDifference) change.maskedByLog = true;
  if (parser.replacePaths.length) {
    change.replacePaths = parser.replacePaths;
    change.reason ??= 'replace_because_cannot_update';
  }
  return { change, isClosed: true };
}

export function readOutput(cursor: Cursor): Block | undefined {
  const { mark = '', text = '', column = 0 } = cursor.line ?? {};
  const name = OUTPUT.exec(text)?.[1];
  const actions = ACTIONS_BY_MARK[mark];
  if (!name || !actions) return undefined;
  const start = cursor.position;
  const change = blankChange(outputInstance(name), actions);
  try {
    const parser = new ValueParser(cursor);
    setValues(change, parser.output());
    if (parser.ciMasks.mayHideDifference) change.maskedByLog = true;
    return { change, isClosed: true };
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    if (cursor.position === start) cursor.advance();
    while (cursor.line && (!cursor.line.text || cursor.line.column > column + 2)) cursor.advance();
    return { change: unparsed(change, cursor.since(start)), isClosed: cursor.line !== undefined };
  }
}

export function unparsed(change: InputChange, text: string): InputChange {
  return { ...change, unparsed: text };
}

/** Where the heading and the mark disagree, the graver of the two holds. */
function actionsOf(mark: string, said: string[]): string[] {
  const marked = ACTIONS_BY_MARK[mark];
  return marked && (marked.length > 1 || !said.includes('delete')) ? marked : said;
}

function sidesFor(actions: string[], { before, after }: Sides): Sides {
  const action = actions.join();
  if (action === 'invoke') return { before: undefined, after: valueAt(after, ['config', 0]) ?? {} };
  if (action === 'create' || action === 'read') return { before: undefined, after };
  return action === 'delete' || action === 'forget' ? { before, after: undefined } : { before, after };
}

/**
 * Moves past the block's closing brace, and tells whether there is one. Whatever is indented deeper belongs to the
 * block, so that nothing in a heredoc is taken for a heading.
 */
function skipRestOfBlock(cursor: Cursor, column: number): boolean {
  for (let line = cursor.line; line; cursor.advance(), line = cursor.line) {
    if (line.column > column + 2) continue;
    if (line.text === '}' || line.text === MASK) {
      cursor.advance();
      return line.column > 0;
    }
    if (line.text.startsWith('Plan: ') || openerOf(line) || (line.text.startsWith('#') && headingOf(line.text))) break;
  }
  return false;
}
