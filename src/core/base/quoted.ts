/** Strings as Go's `%q` writes them. */

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5}|0010[\da-fA-F]{4})|([abfnrtv"\\]))/g;
const UNLIKE_JSON = /\\(?!["\\bfnrt]|u[\da-f]{4})|[^ -\uffff]/;
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The position after the string that opens at `start`, or -1. A regular expression would overflow on a long one. */
export function endOfQuoted(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') return at + 1;
  }
  return -1;
}

export function unquote(quoted: string): string {
  const content = quoted.slice(1, -1);
  if (!content.includes('\\')) return content;
  if (!UNLIKE_JSON.test(content)) return JSON.parse(quoted) as string;
  return content.replace(ESCAPE, (_, byte?: string, short?: string, long?: string, letter?: string) =>
    letter ? (CONTROLS[letter] ?? letter) : String.fromCodePoint(parseInt(byte ?? short ?? long ?? '', 16)),
  );
}
