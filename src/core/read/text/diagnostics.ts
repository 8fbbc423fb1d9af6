/** Warnings and errors as the console prints them: boxed, bare (`-no-color`) or listed (`-compact-warnings`). */
import type { Warning } from '../warnings';

/** The box's side, also as the code pages 1252, 437 and 850 show it, and as a log without Unicode replaces it. */
const BOX = /^(?:│|â”‚|Γöé|Ôöé|[?\ufffd]{1,3}(?= |$)) ?/;
const TITLE = /^(Warning|Error): (.+)/;
const WITH = /^with (.+),$/;
const PLACE = /^on \S.* line \d+(?:, in (resource|data|check|output|module) "([^"]+)"(?: "([^"]+)")?)?/;
const SOURCE = /^(?:\d+:|[├│╵╷─]|-{8})/;
const MORE = /\(and (\d+|one) more\b/;
const MAX_LINES = 60;

export interface Diagnostic extends Warning {
  isError: boolean;
  /** It is boxed or names a place in the configuration, so no other program of the log wrote it. */
  isTerraforms: boolean;
  /** The position after its box, or else after the first paragraph of its detail. */
  end: number;
}

/** Looks ahead without consuming, since nothing marks the end of a bare diagnostic. */
export function diagnosticAt(lines: string[], position: number): Diagnostic | undefined {
  const first = lines[position]?.trim() ?? '';
  const [, severity, summary] = TITLE.exec(first.replace(BOX, '')) ?? [];
  if (!summary) return undefined;
  const isBoxed = BOX.test(first);
  const diagnostic: Diagnostic = {
    summary,
    detail: '',
    count: 1,
    isError: severity === 'Error',
    isTerraforms: isBoxed,
    end: position,
  };
  let detailIsWhole = false;
  for (let at = position + 1; at < Math.min(lines.length, position + MAX_LINES); at++) {
    const raw = (lines[at] as string).trim();
    const text = raw.replace(BOX, '').trim();
    if (TITLE.test(text) || (isBoxed && raw && !BOX.test(raw)) || /^(?:─{8}|Plan: )/.test(raw)) break;
    const address = WITH.exec(text)?.[1] ?? addressOfPlace(text);
    const more = MORE.exec(text)?.[1];
    if (more) return { ...diagnostic, count: 1 + countOf(more) };
    if (address !== undefined) {
      diagnostic.address ||= address;
      diagnostic.isTerraforms = true;
    } else if (!text) detailIsWhole = diagnostic.detail !== '';
    else if (!detailIsWhole && !SOURCE.test(text) && (isBoxed || !BOX.test(raw))) diagnostic.detail += `${text} `;
    if (!detailIsWhole || isBoxed) diagnostic.end = at + 1;
  }
  return diagnostic;
}

/** The list below `Warnings:`. */
export function compactWarningsAt(lines: string[], position: number): Warning[] {
  const warnings: Warning[] = [];
  for (let at = position + 1; at < lines.length; at++) {
    const text = (lines[at] as string).trim();
    const last = warnings.at(-1);
    if (text.startsWith('- ')) warnings.push({ summary: text.slice(2), detail: '', count: 1 });
    else if (last && /^(?:on |\(\d+ warnings)/.test(text)) last.count += countOf(MORE.exec(text)?.[1] ?? '0');
    else if (text) break;
  }
  return warnings;
}

/** Empty for a place outside any block with an address. */
function addressOfPlace(text: string): string | undefined {
  const place = PLACE.exec(text.slice(0, 1000));
  if (!place) return undefined;
  const [, keyword, ...labels] = place;
  return [keyword === 'resource' ? '' : keyword, ...labels].filter(Boolean).join('.');
}

function countOf(word: string): number {
  return word === 'one' ? 1 : Number(word);
}
