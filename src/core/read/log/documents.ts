import { faultyJson, openJson, type JsonDocument } from '../../json/parse';
import type { Refusal } from '../../refusal';

/** An object at the start of a line, or straight after another. Those in a plan's heredocs are indented further. */
const OPENING = /(?:^|\n) {0,3}\{/g;
const TERRAFORMS_START =
  /^\{\s*"(?:format_version|terraform_version|planned_values|resource_changes|version"\s*:\s*[34]\s*,\s*"(?:terraform_version|serial))"/;

/** The JSON objects among the lines of a log, and a refusal for each of Terraform's that is cut off or corrupt. */
export function* documentsIn(lines: string[]): Generator<JsonDocument | Refusal> {
  if (!lines.some((line) => /^ {0,3}\{/.test(line))) return;
  const text = lines.join('\n');
  for (let start = openingAfter(text, 0); start >= 0;) {
    const opened = openJson(text, start);
    if ('end' in opened) yield opened;
    else if (TERRAFORMS_START.test(text.slice(start, start + 200))) return yield faultyJson(text, opened);
    // A fault may show only at the brace that begins the next line.
    start = openingAfter(text, 'end' in opened ? opened.end : Math.max(start + 1, opened.faultAt - 1));
  }
}

function openingAfter(text: string, position: number): number {
  if (text[position] === '{' && text[position - 1] === '}') return position;
  OPENING.lastIndex = position;
  return OPENING.test(text) ? OPENING.lastIndex - 1 : -1;
}
