/**
 * Writes a stranger's text into Markdown so that it stays text. Backslashes would not do: GitHub and GitLab find
 * mentions, issue numbers, links and commands after unescaping. Only code is left alone, so what is in doubt becomes code.
 */
import { inertLine, inertLines } from './inert';

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function codeSpan(text: string): string {
  const line = inertLine(text) || ' ';
  const fence = fenceFor(line, 1);
  const padding = /^[` ]|[` ]$/.test(line) ? ' ' : '';
  return `${fence}${padding}${line}${padding}${fence}`;
}

export function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${inertLines(text)}\n${fence}`;
}

/** What a sentence already marks as code, or else one word. */
const TOKEN = /([(“]?)`([^`]{1,400})`([.,;:)”]{0,3})(?= |$)|[^ ]+/g;
/** GitHub takes `GH-7` for `#7`. */
const PLAIN_WORD =
  /^(?!.*[Gg][Hh]-\d)(?:["“‘]{0,2}[\p{L}\p{N}][\p{L}\p{N}'’-]*[.,]?["”]{0,2}|\d[\d,.]*%?|e\.g|i\.e|[·…=–—])$/u;

export function inline(text: string): string {
  const written = inertLine(text)
    .trim()
    .replace(TOKEN, (token, open: string, code: string | undefined, close: string) =>
      code ? open + codeSpan(code) + close : word(token),
    );
  // "1." at the start of a line would begin a list.
  return written.replace(/^(\d+)([.)])/, '$1\\$2');
}

function word(token: string): string {
  let end = token.length;
  while (end > 1 && '.,;:?'.includes(token.charAt(end - 1))) end--;
  if (token.charAt(end - 1) === ')' && !token.includes('(', 1) && end > 1) end--;
  const start = token.startsWith('(') && end > 1 ? 1 : 0;
  const stem = token.slice(start, end);
  return PLAIN_WORD.test(stem) ? token : token.slice(0, start) + codeSpan(stem) + token.slice(end);
}

/** A pipe ends a table's cell even inside code, unless it is escaped. Renderers disagree on one after a backslash. */
export function table(header: string[], rows: string[][]): string {
  const escape = (cell: string): string => cell.replace(/(?<=\\)\|/g, '\\u007c').replaceAll('|', '\\|');
  const line = (cells: string[]): string => `| ${cells.map(escape).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}
