import { decodeText } from '../../base/decode';
import { faultyJson, openJsonAt, type JsonDocument } from '../../base/json/parse';
import { Refusal } from '../../base/refusal';

const [LINE_FEED, SPACE, OPENING, CLOSING] = new TextEncoder().encode('\n {}');
/** Objects in a plan's heredocs are indented further. */
const MAX_INDENT = 3;
const TERRAFORMS_START =
  /^\{\s*"(?:format_version|terraform_version|planned_values|resource_changes|configuration|applyable|version"\s*:\s*[34]\s*,\s*"(?:terraform_version|serial))"/;
/** What follows an object that has closed too early. Only in a list of documents does a comma lead to another. */
const REST_OF_DOCUMENT = /^\s*(?:,?\s*"[^"\n]*"\s*:|\}|,(?!\s*\{\s*"(?:format_|terraform_)?version")|\]\s*[,}\]])/;
/** Keys that only a plan has. Outside a whole document, they are what is left of one. */
const PLANS_KEY = /"(?:resource_changes|resource_drift|output_changes|planned_values|after_unknown)"\s*:/g;
/** A heredoc, which may hold any text, is indented at least this far. */
const IN_HEREDOC = /^[-+~! ]{12}/;

/** Stands for a line of the stream that is cut off or corrupt. */
export const BROKEN_MESSAGE = Symbol('broken message');

/** The JSON objects that begin a line of a log. It ends with a refusal if a plan or a state is cut off or corrupt. */
export function* documentsIn(lines: string[]): Generator<JsonDocument | Refusal | typeof BROKEN_MESSAGE> {
  if (!lines.some((line) => line.lastIndexOf('{', MAX_INDENT) >= 0)) return;
  const bytes = new TextEncoder().encode(lines.join('\n'));
  for (let start = openingFrom(bytes, 0); start >= 0;) {
    const opened = openJsonAt(bytes, start);
    if ('end' in opened) {
      if (goesOn(bytes, opened.end) && beginsTerraformJson(bytes, start)) return yield closesEarly();
      yield opened;
    } else if (beginsTerraformJson(bytes, start)) return yield faultyJson(bytes, opened);
    else if (decodeText(bytes.subarray(start, start + 20)).includes('"@')) yield BROKEN_MESSAGE;
    start = openingFrom(bytes, 'end' in opened ? opened.end : opened.faultAt);
  }
}

export function beginsTerraformJson(bytes: Uint8Array, start: number): boolean {
  return TERRAFORMS_START.test(decodeText(bytes.subarray(start, start + 100)));
}

/** A refusal if the lines hold more of plan JSON than the plans that were read from them. */
export function strayJsonIn(lines: string[], plans: JsonDocument[]): Refusal | undefined {
  const found = keysIn(lines);
  if (!found) return undefined;
  const read = plans.reduce((sum, plan) => sum + keysIn(plan.head(Infinity).split('\n')), 0);
  return found > read ? closesEarly() : undefined;
}

function keysIn(lines: string[]): number {
  const isCounted = (line: string): boolean => line.includes('":') && !IN_HEREDOC.test(line);
  return lines.reduce((sum, line) => sum + ((isCounted(line) && line.match(PLANS_KEY)?.length) || 0), 0);
}

function goesOn(bytes: Uint8Array, end: number): boolean {
  if (bytes[end] === LINE_FEED && bytes[end + 1] === OPENING) return false;
  return REST_OF_DOCUMENT.test(decodeText(bytes.subarray(end, end + 300)));
}

function closesEarly(): Refusal {
  return new Refusal(
    'The JSON is corrupt: a part of it stands outside its outer braces, so lines were lost. Write it straight to a ' +
      'file, as in `terraform show -json tfplan > plan.json`.',
  );
}

/** The next brace at the start of a line, or straight after the object before. */
function openingFrom(bytes: Uint8Array, position: number): number {
  if (bytes[position] === OPENING && bytes[position - 1] === CLOSING) return position;
  for (let at = position; at < bytes.length; at++) {
    if (bytes[at] !== OPENING) continue;
    let lineStart = at;
    while (at - lineStart < MAX_INDENT && bytes[lineStart - 1] === SPACE) lineStart--;
    if (lineStart === 0 || bytes[lineStart - 1] === LINE_FEED) return at;
  }
  return -1;
}
