/** Finds lines that Terraform wrote. Whatever stands before them is a sample of the log's line prefix. */
import { LANDMARK_WORDS } from '../text/landmarks';

export interface PrefixSample {
  /** Without the blanks at its end. */
  text: string;
  /** How many blanks follow it, apart from Terraform's own indentation. */
  gap: number;
  /** It stands before a block of a plan, so lines with this prefix may hold values. */
  opensBlocks: boolean;
  /** It also stands before a line nearby, which a sentence that introduces a plan does not. */
  repeats: boolean;
  /** It stands only before errors, which any program may have written. */
  isBeforeErrorsOnly: boolean;
}

const MAX_PREFIX_LENGTH = 600;
const MAX_SAMPLES = 20_000;
const LINES_NEARBY = 20;

const TERRAFORMS_WORDS = new RegExp(
  [
    String.raw`(?<opener>(?:[-+]/[-+]|<=|!~|[-+~!]) {1,3})(?:resource|data) "[^"]+" "`,
    String.raw`(?<heading>)# [\w-]+\.\S+ (?:will|must|has) `,
    String.raw`(?<json>)(?:\{ ?|(?<= ))"(?:format_version|terraform_version|resource_changes|@level)":`,
    String.raw`(?<progress>): (?:Refreshing state|Creating|Modifying|Destroying)\.\.\.`,
    String.raw`\u2502 (?:Error|Warning): `,
    String.raw`(?<error>)Error: `,
    LANDMARK_WORDS,
  ].join('|'),
);
const STEP_OF_ADDRESS = String.raw`[\p{L}\w-]+(?:\[(?:\d+|"(?:\\.|[^"\\])*")\])?`;
const ADDRESS_BEFORE = new RegExp(
  String.raw`(?<=(?<![\p{L}\w."\\[-])((?:${STEP_OF_ADDRESS}\.)+${STEP_OF_ADDRESS}(?: \(deposed object \w+\))?))`,
  'uy',
);
const VERDICT = /^(?:Plan:|No changes|This plan does)/;
const HEADING_COLUMN = 2;
const OPENER_COLUMN = 4;

const TIME = /\d:\d\d/;
/** What a script, a debugging line, a string or a JSON document puts before Terraform's words when it only mentions them. */
const MENTION = /\becho\b|::(?:debug|set-output)|##\[debug|%0A|\{|":.*"|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$|['`\p{Ll}]$/u;
/** Clocks and counters, which differ between lines with the same prefix. */
const COUNTER = /(?<![\w#./@[-])\d+|\d+(?::\d\d)+(?:[.,]\d+)?|\d+\.\d+/g;

export function prefixSamples(lines: string[]): PrefixSample[] {
  const samples = new Map<string, PrefixSample>();
  for (let at = 0; at < lines.length && samples.size < MAX_SAMPLES; at++) {
    const line = (lines[at] as string).slice(0, MAX_PREFIX_LENGTH);
    const words = TERRAFORMS_WORDS.exec(line);
    if (!words) continue;
    const { opener, heading, json, progress, error } = words.groups ?? {};
    const start = progress === undefined ? words.index : addressStart(line, words.index);
    if (start < 0) continue;

    const before = line.slice(0, start);
    const text = before.trimEnd();
    const isError = error !== undefined;
    if (text && (MENTION.test(before) || (isError && !TIME.test(text)))) continue;
    const key = text.replace(COUNTER, '0');
    const known = samples.get(key);
    const repeats = !text || known?.repeats || standsNearby(key.trimStart(), lines, at);
    if (!repeats && VERDICT.test(words[0]) && !TIME.test(text) && !/^\[|>$/.test(text)) continue;

    const blanks = before.length - text.length;
    const isIndented = heading !== undefined || (json !== undefined && !words[0].startsWith('{'));
    const indentation = opener ? OPENER_COLUMN - opener.length : isIndented ? HEADING_COLUMN : 0;
    samples.set(key, {
      text,
      gap: Math.min(known?.gap ?? Infinity, blanks >= indentation ? blanks - Math.max(indentation, 0) : blanks),
      opensBlocks: known?.opensBlocks || (opener ?? heading) !== undefined || words[0].startsWith('Changes to'),
      repeats,
      isBeforeErrorsOnly: isError && (known?.isBeforeErrorsOnly ?? true),
    });
  }
  return [...samples.values()];
}

function addressStart(line: string, end: number): number {
  ADDRESS_BEFORE.lastIndex = end;
  const address = ADDRESS_BEFORE.exec(line)?.[1];
  return address ? end - address.length : -1;
}

function standsNearby(key: string, lines: string[], position: number): boolean {
  const from = Math.max(0, position - LINES_NEARBY);
  return lines
    .slice(from, position + LINES_NEARBY)
    .some(
      (line, at) =>
        from + at !== position && line.slice(0, MAX_PREFIX_LENGTH).replace(COUNTER, '0').trimStart().startsWith(key),
    );
}
