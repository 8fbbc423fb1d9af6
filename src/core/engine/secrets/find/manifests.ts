/** The values under `data` and `stringData` of a Kubernetes Secret. Read by lines, since templates are not valid YAML. */
import type { Span } from '../types';

const KIND = /^([ -]*)["']?kind["']?: *["']?Secret["']?[ \t]*(?:#.*)?\r?$/m;
const DATA = /^[ -]*["']?(?:data|stringData)["']?: */;
const KEY_OF_ENTRY = /^[ \t]*(?:["']?[\w.-]+["']?:(?: +|$))?(?:[|>][-+]?$)?/;

interface Line {
  text: string;
  start: number;
  /** Where its key begins. Blank lines, comments and a template's directives belong to any depth. */
  column: number;
  opensItem: boolean;
}

export function findManifestData(text: string, found: Span[]): void {
  if (!KIND.test(text)) return;
  const lines = Array.from(text.matchAll(/^.*$/gm), ({ 0: line, index }) => lineOf(line, index));
  for (let at = 0, done = 0; at < lines.length; at++) {
    const { text: line, column } = lines[at] as Line;
    if (!KIND.test(line)) continue;
    const opensManifest = (each: Line): boolean => each.opensItem && each.column === column;
    let first = at;
    while (first > done && !opensManifest(lines[first] as Line) && (lines[first - 1] as Line).column >= column) first--;
    while (lines[at + 1] && (lines[at + 1] as Line).column >= column && !opensManifest(lines[at + 1] as Line)) at++;
    done = at + 1;
    findValues(lines.slice(first, done), column, found);
  }
}

function lineOf(text: string, start: number): Line {
  if (text.startsWith('---')) return { text, start, column: -1, opensItem: false };
  const indentation = /^[ -]*/.exec(text)?.[0] ?? '';
  const column = /^\s*(?:#|\{\{|$)/.test(text) ? Infinity : indentation.length;
  return { text, start, column, opensItem: indentation.includes('-') };
}

function findValues(manifest: Line[], keyColumn: number, found: Span[]): void {
  let isData = false;
  for (const { text, start, column } of manifest) {
    if (column === keyColumn) isData = DATA.test(text);
    const key = (column === keyColumn ? DATA : KEY_OF_ENTRY).exec(text)?.[0] ?? '';
    const value = text.slice(key.length);
    if (isData && value && value !== '{}' && !/^(?:\{\{|#)/.test(text))
      found.push({ start: start + key.length, end: start + text.length });
  }
}
