/** Credentials that a text names: `KEY=value`, `key: value` and `"key": "value"` in scripts, settings, URLs and dumps. */
import { CREDENTIAL_WORDS, type Suspicion } from '../name-words';
import { asHint, isCredential, isLabel, isLabelled, suspicionOf } from '../names';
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
const ARROW = ' -> ';

/** In YAML a dash begins the next item. In plan text, which assigns with `=`, it is a mark. */
const NEXT_ITEM = /[{}<]|\n[ \t]*- +["']?$/;
const NEXT_BLOCK = /[{}<]/;

export function findAssignments(text: string, found: Span[]): void {
  const take = (suspicion: Suspicion, spans: Span[]): void => {
    for (const span of spans) {
      if (!isCredential(suspicion, text.slice(span.start, span.end))) continue;
      found.push(span);
      ASSIGNMENT.lastIndex = Math.max(ASSIGNMENT.lastIndex, span.end);
    }
  };
  // A label and its value come in either order, among the members of one item.
  let item: { column: number; label?: Suspicion; labelName?: string; labelled?: RegExpExecArray } = { column: 0 };
  let previousEnd = 0;
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const name = match[1] as string;
    const between = text.slice(previousEnd, match.index);
    const lineStart = between.lastIndexOf('\n') + 1;
    const column = lineStart || !previousEnd ? between.length - lineStart : item.column;
    const boundary = match[0].includes(':') ? NEXT_ITEM : NEXT_BLOCK;
    if (Math.abs(column - item.column) > 1 || boundary.test(between)) item = { column };
    previousEnd = ASSIGNMENT.lastIndex;

    if (isLabelled(name)) item.labelled = match;
    else if (isLabel(name)) {
      LABEL.lastIndex = previousEnd;
      const suspicion = suspicionOf(LABEL.exec(text)?.[1] ?? '');
      if (suspicion || name === item.labelName) Object.assign(item, { label: suspicion, labelName: name });
    }
    if (item.label && item.labelled) {
      take(item.label, valuesAfter(item.labelled, text));
      item = { column };
    }
    const suspicion = suspicionOf(name);
    if (suspicion && lengthAt(AFTER_TAG_CONDITION, text, match.index) === undefined)
      take(suspicion, valuesAfter(match, text));
  }
}

/** A name, and after blanks or as the next argument of a call, a value. */
const NAME_AND_WORD =
  /(?<![\w.$/-])(-{0,2}[A-Za-z][\w.-]{1,60})(?=(?:[ \t]{1,80}|(?<=\(["'][\w.-]+)["'], ?(?=["']))["']?([^\s"'\\|<>;&=(-][^\s"';]{0,4000}))/dg;
const DIRECTIVE_START = /(?<=(?:^|\n)[ \t]{0,200}(?:(?:ENV|ARG|set|setenv|SetEnv|\w*header) )?)/y;
const DIRECTIVE_END = /["']?;?[ \t]*(?:\r?\n|$)/y;

/** `--token X`, `HTTP_Passwd X` and `define('DB_PASSWORD', 'X')`. Prose has the same form, so there X must look random. */
export function findNamedWords(text: string, found: Span[]): void {
  for (const match of text.matchAll(NAME_AND_WORD)) {
    const [, name = '', value = ''] = match;
    const suspicion = suspicionOf(name);
    if (!suspicion) continue;
    const [start, end] = match.indices?.[2] as [number, number];
    const isDirective =
      /[_-]|[a-z][A-Z]/.test(name) &&
      lengthAt(DIRECTIVE_START, text, match.index) !== undefined &&
      lengthAt(DIRECTIVE_END, text, end) !== undefined;
    const isSyntax = name.startsWith('-') || text[match.index - 2] === '(' || isDirective;
    if (isCredential(isSyntax ? suspicion : asHint(suspicion), value)) found.push({ start, end });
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
