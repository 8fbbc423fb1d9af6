/** Takes off what a terminal, a logger or a web page adds to text: colours, JSON records, HTML, and line numbers on lines of their own. */
import { decodeHTMLStrict } from 'entities/decode';
import stripAnsi from 'strip-ansi';
import { parseEmbeddedJson } from '../../base/json/embedded';
import { stringAt } from '../../base/json/value';
import { MAX_LINES, tooManyLines } from '../../base/limits';

// eslint-disable-next-line no-control-regex -- The escape character is what it looks for.
const COLOUR = /\u001b\[[\d;]*m/g;
/** The same where a paste or a console lost or spelled out the escape character. */
const BROKEN_COLOUR = /(?:\^\[|[\ufffd␛←])?\[\d[\d;]{0,20}m/g;
/** Terraform prints a heading and the summary in bold. A value may hold such codes too, but not there. */
const BROKEN_BOLD = /\[1m(?: {2}# \S|Plan:|No changes\.|Error: )/;
/** A message to the terminal's own program, which `strip-ansi` leaves half in place. */
// eslint-disable-next-line no-control-regex -- As above.
const PROGRAM_COMMAND = /\u001b_[^\u0007]{0,200}\u0007/g;

const ESCAPED_SYNTAX = /\b(?:resource|data)(?: |&nbsp;)&(?:quot|#34|#x22);|(?:[\]}\d";]|true|false) -&gt; /;
const PLAIN_SYNTAX = / -> |<<-?EOT/;
const LINE_BREAK_TAG = /<br ?\/?>\r?\n?/gi;
const TAG = /<\/?(?:pre|code|span|font|div|details|summary|strong|[abip])(?: [^<>\n]{0,300})?>/gi;

export function plainLines(marked: string): string[] {
  const text = withoutHtml(withoutColours(withoutJsonRecords(marked)));
  const lines = text.split(text.includes('\n') ? '\n' : '\r', MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw tooManyLines();
  // Other escapes go line by line, since one that is left open could swallow lines.
  return text.includes('\u001b') ? lines.map((line) => stripAnsi(line.replace(PROGRAM_COMMAND, ''))) : lines;
}

const RECORD = /^\{[^\n]{0,500}?(?<=[{,] ?)"(?:msg|message|log)": ?"[^\n]*\}\r?$/gm;

/** A logger may write each line, or several, as the text of a JSON object. */
function withoutJsonRecords(text: string): string {
  return text.replace(RECORD, (line) => {
    const record = parseEmbeddedJson(line)?.value;
    const message = stringAt(record, 'msg') ?? stringAt(record, 'message') ?? stringAt(record, 'log');
    if (message === undefined) return line;
    const unit = stringAt(record, 'working-dir') ?? stringAt(record, 'prefix');
    const isError = /^(?:error|fatal)$/i.test(stringAt(record, 'level') ?? '');
    const prefix = (isError ? 'ERROR ' : '') + (unit ? `[${unit}] ` : '');
    return prefix + message.replace(/\n$/, '').split('\n').join(`\n${prefix}`);
  });
}

function withoutColours(coloured: string): string {
  const text = coloured.replace(COLOUR, '');
  return text.includes('[0m') && BROKEN_BOLD.test(text) ? text.replace(BROKEN_COLOUR, '') : text;
}

/** Values may hold entities and tags of their own, so the text is HTML only if Terraform's syntax is escaped. */
function withoutHtml(text: string): string {
  if (!text.includes('&') || !ESCAPED_SYNTAX.test(text) || PLAIN_SYNTAX.test(text)) return text;
  return decodeHTMLStrict(text.replace(LINE_BREAK_TAG, '\n').replace(TAG, '')).replaceAll('\u00a0', ' ');
}

const LINE_NUMBER = /^\d{1,9}\s*$/;
const TIME_ALONE = /^(?:[A-Z][a-z]{2},? |[\d/,TZ -]){0,24}\d:\d\d:\d\d[\d.Z]{0,11}(?: [A-Z]{2,4})?\s*$/;
/** Between two numbers stand a line, its time, both or neither. */
const DISTANCES_OF_NUMBERS = [2, 3, 1];

/** A log copied from a browser has the number and the time of each line above it. */
export function withoutGutter(lines: string[]): string[] {
  const counts = (at: number, step: number): boolean => {
    const next = Number(lines[at]) + step;
    return DISTANCES_OF_NUMBERS.some((distance) => Number(lines[at + step * distance] || NaN) === next);
  };
  return lines.filter((line, at) => {
    if (!line || line[0] === ' ') return true;
    return LINE_NUMBER.test(line) ? !counts(at, 1) && !counts(at, -1) : !TIME_ALONE.test(line);
  });
}
