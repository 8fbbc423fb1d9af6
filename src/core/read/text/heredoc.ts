/**
 * A heredoc's lines are printed raw, so they can look like anything: a mark, a heading, `EOT`. Only columns tell. If
 * `EOT` stands at column N, marks stand at N + 2 and the content at N + 4.
 */
import { Unparsable, type Cursor } from './lines';

const END = /^EOT(?=$|,| -> | # )/;
const MARK_IN_MARGIN = /^(!~|[-+~!])\s*/;

export interface Heredoc {
  before: string;
  after: string;
  hasMarks: boolean;
}

/** Reads from the opening line, and stops on the closing one. */
export function readHeredoc(cursor: Cursor, isUpdated: boolean): Heredoc {
  const column = cursor.line?.column ?? 0;
  // White space at a line's end, a carriage return too, belongs to the value unless the opening line also has it.
  const opening = cursor.raw ?? '';
  const lineEnd = opening.slice(opening.trimEnd().length);
  const lines: string[] = [];
  for (cursor.advance(); ; cursor.advance()) {
    const { raw, line } = cursor;
    if (raw === undefined || !line) throw new Unparsable();
    if (!line.mark && line.column < column + 4 && END.test(line.text)) return sidesOf(lines, line.column, isUpdated);
    if (line.text && line.column < column + 4) throw new Unparsable();
    lines.push(lineEnd && raw.endsWith(lineEnd) ? raw.slice(0, -lineEnd.length) : raw);
  }
}

function sidesOf(lines: string[], endColumn: number, isUpdated: boolean): Heredoc {
  const before: string[] = [];
  const after: string[] = [];
  let hasMarks = false;
  for (const line of lines) {
    const { mark, content } = splitContent(line, endColumn + 4, isUpdated);
    if (mark !== '+') before.push(content);
    if (mark !== '-') after.push(content);
    hasMarks ||= mark !== '';
  }
  return { before: before.join('\n'), after: after.join('\n'), hasMarks };
}

function splitContent(line: string, column: number, isUpdated: boolean): { mark: string; content: string } {
  const moved = MARK_IN_MARGIN.exec(line);
  if (moved) {
    // It was either a mark before indented content, or a dash of the content itself. If it can be a mark, it is one.
    const [whole, mark = ''] = moved;
    if (whole.length < column + 2 || (isUpdated && (mark === '+' || mark === '-'))) {
      return { mark, content: line.slice(column) };
    }
    return { mark: '', content: `${line.slice(column, whole.length - 2)}${mark} ${line.slice(whole.length)}` };
  }
  const mark = line.slice(0, column).trim();
  if (mark !== '' && mark !== '+' && mark !== '-') throw new Unparsable();
  return { mark, content: line.slice(column) };
}
