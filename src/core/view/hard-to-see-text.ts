/** What is hard to see about a string, or about the step from one to another. */
import { codePoint, hiddenCharacters } from './draw/spell';

/** A change this far into a line is easily scrolled past. */
const FAR_COLUMN = 500;
const ASCII = /^[\0-\x7f]*$/;
const LATIN = /\p{Script=Latin}/u;
const LIKE_LATIN = /[\p{Script=Cyrillic}\p{Script=Greek}]/u;
const NAMES = new Map([
  ['\u00a0', 'a no-break space'],
  ['\u00ad', 'a soft hyphen'],
  ['\u001b', 'a terminal escape'],
  ['\u200b', 'a zero-width space'],
  ['\u202e', 'a right-to-left override'],
  ['\ufeff', 'a byte order mark'],
]);

/** Each reads on from "The value". */
export function describeOddities(text: string): string[] {
  const oddities = oddCharacters(text).map((odd) => `has ${odd}`);
  if (!text.includes('\n') && /^[ \t]|[ \t]$/.test(text)) oddities.push('starts or ends with white space');
  return oddities.slice(0, 3);
}

function oddCharacters(text: string): string[] {
  const hidden = hiddenCharacters(text).filter((character) => !'\r\n\t'.includes(character));
  const words = ASCII.test(text) ? [] : (text.match(/\p{L}+/gu) ?? []);
  const strays = words.flatMap((word) => (LATIN.test(word) ? (LIKE_LATIN.exec(word)?.[0] ?? []) : []));
  return [
    ...[...new Set(hidden)].map((each) => `${NAMES.get(each) ?? 'an invisible character'} (${codePoint(each)})`),
    ...[...new Set(strays)].map((each) => `a look-alike letter, “${each}” (${codePoint(each)}), among Latin ones`),
  ];
}

export function describeTextChange(before: string, after: string): string[] {
  const [was, is] = [before.replaceAll('\r\n', '\n'), after.replaceAll('\r\n', '\n')];
  const sentences = [
    describeLineEnds(before, after),
    describeWhiteSpace(was, is),
    ...describeCharacters(was, is),
    describeFarChange(was, is),
  ];
  return sentences.filter((sentence) => sentence !== undefined);
}

function describeLineEnds(before: string, after: string): string | undefined {
  const endsOf = (text: string): string =>
    [text.includes('\r\n') && 'CRLF', /(?<!\r)\n/.test(text) && 'LF'].filter(Boolean).join(' and ');
  const [was, is] = [endsOf(before), endsOf(after)];
  return was && is && was !== is ? `Line ends change from ${was} to ${is}.` : undefined;
}

function describeWhiteSpace(before: string, after: string): string | undefined {
  if (before === after) return undefined;
  if (`${before}\n` === after) return 'A newline is added at the end.';
  if (before === `${after}\n`) return 'The newline at the end is removed.';
  const equalAfter = (tidy: (text: string) => string): boolean => tidy(before) === tidy(after);
  const lineByLine = (tidy: (line: string) => string) => (text: string) => text.split('\n').map(tidy).join('\n');
  if (equalAfter((text) => text.replace(/[ \t\n]+/g, ''))) {
    if (equalAfter(lineByLine((line) => line.trimEnd()))) return 'Only trailing white space differs.';
    if (equalAfter(lineByLine((line) => line.trimStart()))) return 'Only leading white space differs.';
    return before.includes('\t') === after.includes('\t')
      ? 'Only white space differs.'
      : 'Only tabs and spaces differ.';
  }
  const padded = (text: string): number => text.match(/[ \t]$/gm)?.length ?? 0;
  if (padded(before) === padded(after)) return undefined;
  return `Trailing white space is also ${padded(after) > padded(before) ? 'added' : 'removed'}.`;
}

function describeCharacters(before: string, after: string): string[] {
  const [was, is] = [new Set(oddCharacters(before)), new Set(oddCharacters(after))];
  const sentences = [
    ...[...is].filter((odd) => !was.has(odd)).map((odd) => `The new value has ${odd}.`),
    ...[...was].filter((odd) => !is.has(odd)).map((odd) => `The old value had ${odd}.`),
  ];
  if (sentences.length > 0 || before === after || (ASCII.test(before) && ASCII.test(after)))
    return sentences.slice(0, 3);
  const [gone, come] = differingParts(before, after);
  const looksAlike =
    before.normalize('NFKC') === after.normalize('NFKC') ||
    (gone.length === come.length && gone.every((each, at) => each === come[at] || mayPassFor(each, come[at] ?? '')));
  const spell = (part: string[]): string => part.slice(0, 4).map(codePoint).join(' ') + (part.length > 4 ? ' …' : '');
  return looksAlike ? [`Characters that may look alike differ: ${spell(gone)} becomes ${spell(come)}.`] : [];
}

/** A dash for a hyphen, a curly quote for a straight one, or a letter of a similar script. */
function mayPassFor(a: string, b: string): boolean {
  if (ASCII.test(a) && ASCII.test(b)) return false;
  return /^[\p{P}\p{Sm}]{2}$/u.test(a + b) || (LIKE_LATIN.test(a + b) && LATIN.test(a + b));
}

/** The characters between the common start and the common end. */
function differingParts(before: string, after: string): [string[], string[]] {
  const [was, is] = [Array.from(before), Array.from(after)];
  const start = commonStart(was, is);
  const end = commonStart(was.slice(start).reverse(), is.slice(start).reverse());
  return [was.slice(start, was.length - end), is.slice(start, is.length - end)];
}

function commonStart(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function describeFarChange(before: string, after: string): string | undefined {
  const start = commonStart(before, after);
  const column = start - after.slice(0, start).lastIndexOf('\n');
  if (before === after || column < FAR_COLUMN) return undefined;
  return `The first difference is at character ${column.toLocaleString('en-US')} of a long line.`;
}
