/**
 * Decides one concrete request. It reads the policy as spelled and shares no matching with the search, whose witnesses
 * it confirms. Wherever AWS's behaviour is not certain, the answer is undefined.
 */
import type { Operator } from './operators';
import { foldCase, isAscii, SUBSTITUTION } from './pattern';
import { isUnseen } from './policy';
import { spanOf } from './scalars';
import type { Element, Entry, Statement, Test } from './statement';
import type { Decision } from '../../../model/access';
import { matchesSymbols, matchesWildcard } from '../../../base/wildcard';

export interface Request {
  action: string;
  resource?: string;
  /** Like `AWS arn:aws:iam::111122223333:role/ci` or `Service ec2.amazonaws.com`. Anything else is anonymous. */
  principal?: string;
  /** A key that is not listed is missing. */
  context?: { key: string; values: string[] }[];
}

type Truth = boolean | undefined;
type Context = Map<string, string[]>;

// No character is empty or two letters long.
const STAR = '';
const SINGLE = 'any';

export function evaluate(statements: Statement[], request: Request): Decision | undefined {
  const context: Context = new Map(request.context?.map(({ key, values }) => [foldCase(key), values]));
  const action = foldCase(request.action);
  const { resource = '*' } = request;
  const applies = (statement: Statement): Truth => {
    const onAction = inElement(statement.action, ({ key }) => matchesWildcard(key, action));
    if (onAction === false) return false;
    const onResource = inElement(statement.resource, ({ text }) =>
      /[$?]/.test(text)
        ? matchesText(symbolsOf(text, true, statement, context), resource)
        : matchesWildcard(text, resource),
    );
    const onPrincipal = inElement(statement.principal, (entry) => isPrincipal(entry, request.principal ?? ''));
    const onTests = every(statement.tests, (test) => holds(test, statement, context));
    return every([onAction, onResource, onPrincipal, onTests, statement.unseen ? undefined : true], (truth) => truth);
  };
  const denied = some(statements, (statement) => statement.effect !== 'Allow' && applies(statement));
  if (denied !== false) return denied && 'deny';
  const allowed = some(statements, (statement) => statement.effect === 'Allow' && applies(statement));
  return allowed === undefined ? undefined : allowed ? 'allow' : 'none';
}

function some<T>(items: T[], truthOf: (item: T) => Truth): Truth {
  let result: Truth = false;
  for (const item of items) {
    const truth = truthOf(item);
    if (truth) return true;
    if (truth === undefined) result = undefined;
  }
  return result;
}

function every<T>(items: T[], truthOf: (item: T) => Truth): Truth {
  return not(some(items, (item) => not(truthOf(item))));
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function inList(entries: Entry[], negated: boolean, matches: (entry: Entry) => Truth): Truth {
  const listed = some(entries, (entry) => (isUnseen(entry.text) ? undefined : matches(entry)));
  return negated ? not(listed) : listed;
}

function inElement(element: Element | undefined, matches: (entry: Entry) => Truth): Truth {
  return !element || inList(element.entries, element.negated, matches);
}

function isPrincipal({ key, text }: Entry, principal: string): boolean {
  if (key === '*' || key === 'AWS *' || key === principal || `AWS ${text}` === principal) return true;
  const [, partition, account] = /^AWS arn:([^:]+):(?:iam|sts)::(\d{12}):/.exec(principal) ?? [];
  return key === `AWS arn:${partition}:iam::${account}:root`;
}

/** The pattern's characters and wildcards, with its variables filled in. Undefined if one has no value. */
function symbolsOf(text: string, wildcards: boolean, { variables }: Statement, context: Context): string[] | undefined {
  const read = (run: string): string[] =>
    Array.from(run, (char) => (wildcards && char === '*' ? STAR : wildcards && char === '?' ? SINGLE : char));
  if (!variables || !text.includes('${')) return read(text);
  const runs: string[][] = [];
  let copied = 0;
  for (const { 0: whole, 1: escaped, 2: name = '', 3: fallback, index } of text.matchAll(SUBSTITUTION)) {
    const values = context.get(foldCase(name));
    const value = escaped ?? (values?.length === 1 ? values[0] : fallback);
    if (value === undefined) return undefined;
    runs.push(read(text.slice(copied, index)), Array.from(value));
    copied = index + whole.length;
  }
  return [...runs, read(text.slice(copied))].flat();
}

function matchesText(symbols: string[] | undefined, text: string): boolean {
  return symbols !== undefined && matchesSymbols(symbols, Array.from(text), STAR, SINGLE);
}

function holds(test: Test, statement: Statement, context: Context): Truth {
  const { operator } = test;
  if (!operator) return undefined;
  const given = context.get(test.name) ?? [];
  const holdsFor = (value: string): Truth =>
    inList(test.values, operator.negated, ({ text }) => {
      const wildcards = operator.relation === 'like' || operator.relation === 'arn';
      const symbols = symbolsOf(text, wildcards, statement, context);
      return symbols !== undefined && relates(operator, value, symbols);
    });
  if (operator.family === 'null') return holdsFor(String(given.length === 0));
  if (operator.set === 'all') return every(given, holdsFor);
  if (operator.set === 'any') return given.length === 0 && operator.ifExists ? undefined : some(given, holdsFor);
  if (given[0] === undefined) return operator.ifExists || operator.negated;
  return given.length === 1 ? holdsFor(given[0]) : undefined;
}

function relates({ family, relation }: Operator, value: string, symbols: string[]): Truth {
  if (relation === 'like') return matchesText(symbols, value);
  if (relation === 'arn') return matchesArn(symbols, value);
  const wanted = symbols.join('');
  if (relation === 'ignore-case') {
    if (foldCase(wanted) === foldCase(value)) return true;
    return !isAscii(wanted + value) && wanted.toUpperCase() === value.toUpperCase() ? undefined : false;
  }
  if (family === 'text' || family === 'binary') return wanted === value;
  if (family === 'bool' || family === 'null') {
    const isBoolean = family === 'bool' ? /^(true|false)$/i : /^(true|false)$/;
    return isBoolean.test(wanted) && isBoolean.test(value) ? foldCase(wanted) === foldCase(value) : undefined;
  }
  const [span, point] = [spanOf(wanted, family), spanOf(value, family)?.low];
  if (!span || point === undefined) return undefined;
  if (relation === 'equals') return span.low <= point && point <= span.high;
  return point === span.low ? relation.endsWith('=') : relation.startsWith(point < span.low ? '<' : '>');
}

/** The six fields match one by one. */
function matchesArn(symbols: string[], value: string): Truth {
  const [wanted, given] = [arnFields(symbols), arnFields(Array.from(value))];
  if (wanted.length < 6) return undefined;
  return given.length === 6 && wanted.every((field, at) => matchesSymbols(field, given[at] ?? [], STAR, SINGLE));
}

function arnFields(symbols: string[]): string[][] {
  const fields: string[][] = [[]];
  for (const symbol of symbols) {
    if (symbol === ':' && fields.length < 6) fields.push([]);
    else fields.at(-1)?.push(symbol);
  }
  return fields;
}
