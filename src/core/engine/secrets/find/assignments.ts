/** Credentials that a text names: `KEY=value`, `key: value` and `"key": "value"` in scripts, settings, URLs and dumps. */
import { CREDENTIAL_WORDS, isCredential, isLabel, isLabelled, suspicionOf, type Suspicion } from '../names';
import type { Span } from '../types';
import { triggerFor } from './prefilter';

export const NAME_TRIGGER = triggerFor(...CREDENTIAL_WORDS);

/** A bare colon needs a space after it, so that `arn:…:secret:name` and `kms:Decrypt` assign nothing. */
const ASSIGNMENT =
  /(?<![\w.-])([\w.-]{1,100})(?:["']\]?[ \t]{0,80}(?:=>|[:=])|[ \t]{0,80}(?::=|=(?!=)|:(?=[ \t])))[ \t]*/g;
const QUOTED = /"(?:[^"\\]|\\.){0,20000}"|'(?:[^']|''){0,20000}'/y;
const NOT_A_SCALAR = /[[{\\\r\n]|$|jsonencode\(/y;
const BLOCK_START = /(?:[|>][-+]?|<<[-~]?\w+(?: # [a-z ]{1,40})?)[ \t]*\r?\n/y;
const WORD_IN_LINE = /(?:(?!\\[nr"])[^\s"',;&<)\]}]|[,;&<)\]}](?![\s"',)\]}]|$|[\w ]{1,40}=|amp;|\/)){1,4000}/y;
const WORD_OF_LINE = /(?:(?!\\[nr"]|;[\w ]{1,40}=|;\s)\S){1,4000}/y;
const REST_OF_LINE = /(?:(?!\\[nr"]|\s#)[^\r\n]){1,4000}/y;
const LINE_START = /(?<=(?:^|\n)[ \t]{0,200}(?:[-+~] |export |set |ENV )?)/y;
const LABEL = /["']?([\w.:/-]{1,120})/y;
/** In `aws:RequestTag/token`, the name is longer than what `ASSIGNMENT` takes. */
const AFTER_TAG_CONDITION = /(?<=[a-z]:[A-Z]\w{1,30}\/)/y;
const SECRET_MANIFEST = /^kind: *"?Secret"?\r?$/m;
const ARROW = ' -> ';

export function findAssignments(text: string, found: Span[]): void {
  let labelled: Suspicion;
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const name = match[1] as string;
    const suspicion = isLabelled(name) ? labelled : suspicionOf(name);
    LABEL.lastIndex = ASSIGNMENT.lastIndex;
    labelled = isLabel(name) ? suspicionOf(LABEL.exec(text)?.[1] ?? '') : undefined;
    if (!suspicion || lengthAt(AFTER_TAG_CONDITION, text, match.index) !== undefined) continue;
    for (const span of valuesAfter(match, text)) {
      if (!isCredential(suspicion, text.slice(span.start, span.end))) continue;
      found.push(span);
      ASSIGNMENT.lastIndex = span.end;
    }
  }
}

/** Whatever a Kubernetes Secret's manifest has under `data` or `stringData`, its keys aside. */
export function findManifestData(text: string, found: Span[]): void {
  if (!SECRET_MANIFEST.test(text)) return;
  let offset = 0;
  for (const manifest of text.split(/^(?=---)/m)) {
    for (const data of SECRET_MANIFEST.test(manifest) ? manifest.matchAll(/^(?:data|stringData): *\r?\n/gm) : []) {
      const { start, end } = indentedBlock(text, offset + data.index + data[0].length);
      for (const line of text.slice(start, end).matchAll(/^[ \t]*(?:[\w.-]+:(?: +|$))?(?:[|>][-+]?$)?(.*)/gm)) {
        const lineEnd = start + line.index + line[0].length;
        if (line[1]) found.push({ start: lineEnd - line[1].length, end: lineEnd });
      }
    }
    offset += manifest.length;
  }
}

function lengthAt(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0].length;
}

/** One value, or the two of plan text's `"old" -> "new"`. */
function valuesAfter(assignment: RegExpExecArray, text: string): Span[] {
  const start = assignment.index + assignment[0].length;
  const quoted = quotedAt(text, start);
  if (quoted) {
    const second = text.startsWith(ARROW, quoted.end + 1) && quotedAt(text, quoted.end + 1 + ARROW.length);
    return second ? [quoted, second] : [quoted];
  }
  if (lengthAt(NOT_A_SCALAR, text, start) !== undefined) return [];
  const header = lengthAt(BLOCK_START, text, start);
  if (header) return [indentedBlock(text, start + header)];
  const ownsLine = lengthAt(LINE_START, text, assignment.index) !== undefined;
  const pattern = !ownsLine ? WORD_IN_LINE : /\s$/.test(assignment[0]) ? REST_OF_LINE : WORD_OF_LINE;
  const value = text.slice(start, start + (lengthAt(pattern, text, start) ?? 0));
  return [{ start, end: start + value.trimEnd().length }];
}

function quotedAt(text: string, at: number): Span | undefined {
  const length = lengthAt(QUOTED, text, at);
  return length ? { start: at + 1, end: at + length - 1 } : undefined;
}

/** YAML's `|` and `>`, or a heredoc: the lines that are indented at least as far as the first. */
function indentedBlock(text: string, from: number): Span {
  const indent = ' '.repeat(lengthAt(/ */y, text, from) ?? 0);
  let end = from;
  for (let at = from; indent && text.startsWith(indent, at); at = end + 1) {
    end = text.indexOf('\n', at);
    if (end < 0) end = text.length;
  }
  return { start: Math.min(from + indent.length, end), end };
}
