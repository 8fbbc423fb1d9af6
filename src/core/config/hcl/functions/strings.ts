import { CHARACTERS_PER_STEP, compareText, fail, STRING, type HclValue } from '../values/value';
import {
  listOf,
  reading,
  rest,
  text,
  whole,
  writing,
  type Functions,
  type HclFunction,
  type Parameter,
} from './define';

const SPACE = /\p{White_Space}/u;

let segmenter: Intl.Segmenter | undefined;

/** Terraform counts characters as a reader does. */
export function graphemesOf(value: string): string[] {
  if (!/[^ -\u02ff\t\n]/.test(value)) return value.split('');
  return Array.from((segmenter ??= new Intl.Segmenter('en')).segment(value), ({ segment }) => segment);
}

const textOrNull: Parameter<string> = {
  ...text,
  read: (value: HclValue) => (value.kind === 'null' ? '' : text.read(value)),
};

function rewriting(rewrite: (value: string) => string): HclFunction {
  return reading([text], rewrite, STRING);
}

/** Go maps each character to one, so `ß` stays as it is. */
function mapCase(value: string, map: (char: string) => string): string {
  return value.replace(/[a-z]+|[^\0-\x7f]/giu, (part) => {
    const mapped = map(part);
    return [...mapped].length === [...part].length ? mapped : part === 'İ' ? 'i' : part;
  });
}

function upper(value: string): string {
  return mapCase(value, (char) => char.toUpperCase());
}

function trimWhere(value: string, isCut: (char: string) => boolean): string {
  const chars = [...value];
  const first = chars.findIndex((char) => !isCut(char));
  return first < 0 ? '' : chars.slice(first, chars.findLastIndex((char) => !isCut(char)) + 1).join('');
}

/** As Go's `path.Clean`. */
function cleanPath(path: string): string {
  const isAbsolute = path.startsWith('/');
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '' && name !== '.' && !(name === '..' && isAbsolute)) names.push(name);
  }
  return (isAbsolute ? '/' : '') + names.join('/') || '.';
}

export const STRING_FUNCTIONS: Functions = {
  basename: rewriting((path) => path.split('/').findLast((name) => name !== '') ?? (path ? '/' : '.')),
  chomp: rewriting((value) => value.replace(/(?<![\r\n])[\r\n]+$/, '')),
  compact: reading([listOf(textOrNull)], (items) => items.filter((item) => item !== '')),
  dirname: rewriting((path) => cleanPath(path.slice(0, path.lastIndexOf('/') + 1))),
  endswith: reading([text, text], (value, suffix) => value.endsWith(suffix)),
  indent: reading(
    [whole, text],
    (spaces, value, { budget }) => {
      if (spaces < 0) fail('the indent is negative');
      budget.spend((spaces * value.split('\n').length) / CHARACTERS_PER_STEP);
      return value.replaceAll('\n', `\n${' '.repeat(spaces)}`);
    },
    STRING,
  ),
  join: writing([text, rest(listOf(text))], (separator, lists, { budget }) => {
    if (lists.length === 0) fail('there is no list');
    budget.spend((separator.length * lists.flat().length) / CHARACTERS_PER_STEP);
    return lists.flat().join(separator);
  }),
  lower: rewriting((value) => mapCase(value, (char) => char.toLowerCase())),
  sort: reading([listOf(text)], (items) => items.sort(compareText)),
  split: reading([text, text], (separator, value) => (separator === '' ? [...value] : value.split(separator))),
  startswith: reading([text, text], (value, prefix) => value.startsWith(prefix)),
  strcontains: reading([text, text], (value, part) => value.includes(part)),
  strrev: rewriting((value) => graphemesOf(value).reverse().join('')),
  substr: reading(
    [text, whole, whole],
    (value, offset, length) =>
      graphemesOf(value)
        .slice(offset)
        .slice(0, length < 0 || (length === 0 && offset < 0) ? undefined : length)
        .join(''),
    STRING,
  ),
  title: rewriting((value) => value.replace(/(?<=^|[^\w\x80-\u{10ffff}]|\p{White_Space})\p{L}/gu, upper)),
  trim: reading([text, text], (value, cut) => trimWhere(value, (char) => cut.includes(char)), STRING),
  trimprefix: reading(
    [text, text],
    (value, prefix) => (value.startsWith(prefix) ? value.slice(prefix.length) : value),
    STRING,
  ),
  trimspace: rewriting((value) => trimWhere(value, (char) => SPACE.test(char))),
  trimsuffix: reading(
    [text, text],
    (value, suffix) => (value.endsWith(suffix) ? value.slice(0, value.length - suffix.length) : value),
    STRING,
  ),
  upper: rewriting(upper),
};
