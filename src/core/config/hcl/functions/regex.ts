/** Go's regular expressions, which take linear time on any pattern. */
import { RE2JS, RE2JSException, type Matcher } from 're2js';
import { remember } from '../../../base/collections';
import type { Environment } from '../scope';
import { typeOf } from '../values/types';
import { CHARACTERS_PER_STEP, fail, list, object, STRING, string, tuple, type HclValue } from '../values/value';
import { reading, text, type Functions } from './define';

const compiled = new WeakMap<Environment, Map<string, RE2JS>>();

function compile(pattern: string, environment: Environment): RE2JS {
  return remember(
    remember(compiled, environment, () => new Map<string, RE2JS>()),
    pattern,
    () => {
      try {
        return RE2JS.compile(pattern);
      } catch (error) {
        if (error instanceof RE2JSException) fail('the pattern is not valid');
        throw error;
      }
    },
  );
}

/** Yields one matcher, moved on to each match. Go skips an empty match that touches the one before. */
function* matchesOf(pattern: RE2JS, value: string, { budget }: Environment): Generator<Matcher> {
  const matcher = pattern.matcher(value);
  let lastEnd = -1;
  for (let from = 0; from <= value.length;) {
    budget.spend(1 + (matcher.programSize() * (value.length - from)) / (16 * CHARACTERS_PER_STEP));
    if (!matcher.find(from)) return;
    const [start, end] = [matcher.start(), matcher.end()];
    if (end > start || start !== lastEnd) yield matcher;
    lastEnd = end;
    from = end > start ? end : end + ((value.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

/** The match, a tuple of its groups, or an object of its named groups. */
function captures(pattern: RE2JS, group: (index: number) => string | null): HclValue {
  const capture = (index: number): HclValue => {
    const found = group(index);
    return found === null ? { kind: 'null', type: STRING } : string(found);
  };
  const count = pattern.groupCount();
  const names = Object.entries(pattern.namedGroups());
  if (count === 0) return capture(0);
  if (names.length === 0) return tuple(Array.from({ length: count }, (_, index) => capture(index + 1)));
  if (names.length < count) fail('the pattern has both named and unnamed groups');
  return object(names.map(([name, index]) => [name, capture(index)]));
}

/** In Go, `$1a` names the group `1a`, and a group that does not exist is empty. */
function expand(replacement: string, pattern: RE2JS, match: Matcher): string {
  return replacement.replace(
    /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu,
    (_, braced?: string, bare?: string) => {
      const name = braced ?? bare;
      if (name === undefined) return '$';
      const index = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : pattern.namedGroups()[name];
      return (typeof index === 'number' && index <= pattern.groupCount() && match.group(index)) || '';
    },
  );
}

function replace(value: string, search: string, replacement: string, environment: Environment): string {
  const { budget } = environment;
  if (search.length < 2 || !search.startsWith('/') || !search.endsWith('/')) {
    const parts = search === '' ? ['', ...value, ''] : value.split(search);
    budget.spend((parts.length * replacement.length) / CHARACTERS_PER_STEP);
    return parts.join(replacement);
  }
  const pattern = compile(search.slice(1, -1), environment);
  let result = '';
  let copied = 0;
  for (const match of matchesOf(pattern, value, environment)) {
    const expanded = expand(replacement, pattern, match);
    budget.spend(expanded.length / CHARACTERS_PER_STEP);
    result += value.slice(copied, match.start()) + expanded;
    copied = match.end();
  }
  return result + value.slice(copied);
}

export const REGEX_FUNCTIONS: Functions = {
  regex: reading([text, text], (source, value, environment) => {
    const pattern = compile(source, environment);
    const [match] = matchesOf(pattern, value, environment);
    return match ? captures(pattern, (index) => match.group(index)) : fail('the pattern does not match');
  }),
  regexall: reading([text, text], (source, value, environment) => {
    const pattern = compile(source, environment);
    const found = Array.from(matchesOf(pattern, value, environment), (match) =>
      captures(pattern, (index) => match.group(index)),
    );
    return list(found, typeOf(captures(pattern, () => '')));
  }),
  replace: reading([text, text, text], replace, STRING),
};
