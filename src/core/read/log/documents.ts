import { faultyJson, openJsonAt, type JsonDocument } from '../../base/json/parse';
import type { Refusal } from '../../base/refusal';
import { decodeText } from '../../base/decode';

const [LINE_FEED, SPACE, OPENING, CLOSING] = new TextEncoder().encode('\n {}');
/** Objects in a plan's heredocs are indented further. */
const MAX_INDENT = 3;
const TERRAFORMS_START =
  /^\{\s*"(?:format_version|terraform_version|planned_values|resource_changes|configuration|applyable|version"\s*:\s*[34]\s*,\s*"(?:terraform_version|serial))"/;

/** Stands for a line of the stream that is cut off or corrupt. */
export const BROKEN_MESSAGE = Symbol('broken message');

/** The JSON objects that begin a line of a log. It ends with a refusal if a plan or a state is cut off or corrupt. */
export function* documentsIn(lines: string[]): Generator<JsonDocument | Refusal | typeof BROKEN_MESSAGE> {
  if (!lines.some((line) => line.lastIndexOf('{', MAX_INDENT) >= 0)) return;
  const bytes = new TextEncoder().encode(lines.join('\n'));
  for (let start = openingFrom(bytes, 0); start >= 0;) {
    const opened = openJsonAt(bytes, start);
    if ('end' in opened) yield opened;
    else if (beginsTerraformJson(bytes, start)) return yield faultyJson(bytes, opened);
    else if (decodeText(bytes.subarray(start, start + 20)).includes('"@')) yield BROKEN_MESSAGE;
    start = openingFrom(bytes, 'end' in opened ? opened.end : opened.faultAt);
  }
}

export function beginsTerraformJson(bytes: Uint8Array, start: number): boolean {
  return TERRAFORMS_START.test(decodeText(bytes.subarray(start, start + 100)));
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
