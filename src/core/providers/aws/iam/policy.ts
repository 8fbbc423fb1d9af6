/** Strict parsing. Whatever the grammar does not allow makes the policy invalid; nothing is dropped in silence. */
import { flatMapped } from '../../../base/collections';
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { exactDigits, holdsPlaceholder, isPlaceholder, OMITTED_KEY, UNKNOWN } from '../../../base/json/placeholder';
import { isMap, type Value, type ValueMap } from '../../../base/json/value';
import { operatorNamed, type Operator } from './operators';
import { canonicalAction, canonicalPattern, foldCase, hasBrokenVariable } from './pattern';
import { spanOf } from './scalars';
import {
  elementOf,
  statementOf,
  withValues,
  type Axis,
  type Entry,
  type Statement,
  type StatementParts,
  type Test,
} from './statement';

export interface Policy {
  valid: true;
  /** In the author's order. */
  statements: Statement[];
  /** The members beside `Statement`, as written. */
  header: ValueMap;
  /** Whether `${…}` is substituted. Undefined where a placeholder hides the version. */
  variables: boolean | undefined;
  /** Placeholders hide something that bears on its meaning: values known after apply, or parts of plan text. */
  partial?: 'unknown' | 'omitted';
}

export interface InvalidPolicy {
  valid: false;
  /** Completes "The policy is invalid: …". It never quotes the policy. */
  reason: string;
}

interface Dialect {
  variables: boolean | undefined;
  partition: string;
}

class GrammarFault extends Error {}

const VERSIONS = ['2008-10-17', '2012-10-17'];
const PRINCIPAL_TYPES = new Set(['AWS', 'Service', 'Federated', 'CanonicalUser']);
const ELEMENTS = new Map<string, Axis>([
  ['Action', 'action'],
  ['NotAction', 'action'],
  ['Resource', 'resource'],
  ['NotResource', 'resource'],
  ['Principal', 'principal'],
  ['NotPrincipal', 'principal'],
]);

/** A policy is asked for a few times in a row, or by many identities. Keeping all would cost more than parsing again. */
const KEPT_POLICIES = 64;
const KEPT_ACTIONS = 8192;
/** The most recently used come last. */
const policies = new Map<string, { partition: string; policy: Policy | InvalidPolicy }>();
/** The same few actions recur in most policies of a plan. */
const actionEntries = new Map<string, Entry>();

/** The result is shared between callers: do not change it. A bare account id is read as being in `partition`. */
export function parsePolicy(text: string, partition = 'aws'): Policy | InvalidPolicy {
  const cached = policies.get(text);
  if (cached) policies.delete(text);
  if (cached?.partition === partition) return keep(policies, KEPT_POLICIES, text, cached).policy;
  let policy: Policy | InvalidPolicy;
  try {
    policy = readPolicy(text, partition);
  } catch (error) {
    if (!(error instanceof GrammarFault)) throw error;
    policy = { valid: false, reason: error.message };
  }
  return keep(policies, KEPT_POLICIES, text, { partition, policy }).policy;
}

function keep<T>(cache: Map<string, T>, most: number, text: string, value: T): T {
  if (cache.size >= most) cache.delete(cache.keys().next().value as string);
  cache.set(text, value);
  return value;
}

/** Providers write an empty string where a resource has no policy. */
export function isPolicyText(text: string | undefined): text is string {
  return text !== undefined && text !== '';
}

/** Whether a string is, or holds, a stand-in for something that we cannot see. */
export function isUnseen(value: Value | undefined): value is string {
  return typeof value === 'string' && holdsPlaceholder(value) && exactDigits(value) === undefined;
}

function fail(reason: string): never {
  throw new GrammarFault(reason);
}

function readPolicy(text: string, partition: string): Policy {
  const json = isPlaceholder(text) ? { value: { Statement: text }, repeatsKey: false } : parseEmbeddedJson(text);
  if (!json || !isMap(json.value)) fail('it is not a JSON object');
  if (json.repeatsKey) fail('it repeats a key within one object');
  const { Statement: listed, ...header } = json.value as ValueMap;
  checkHeader(header);
  const hidesMembers = OMITTED_KEY in header;
  const body = listed === undefined ? (header[OMITTED_KEY] ?? fail('it has no Statement')) : listed;
  const hidesVersion = header.Version === undefined ? hidesMembers : isUnseen(header.Version);
  const dialect = { partition, variables: hidesVersion ? undefined : header.Version === '2012-10-17' };
  const statements = listOf(body).map((statement) => readStatement(statement, dialect));
  const policy: Policy = { valid: true, statements, header, variables: dialect.variables };
  if (!holdsPlaceholder(text)) return policy;
  const hidesMeaning = statements.some(({ key }) => holdsPlaceholder(key) || (hidesVersion && key.includes('${}')));
  if (hidesMeaning) policy.partial = text.includes(UNKNOWN) ? 'unknown' : 'omitted';
  return policy;
}

function checkHeader(header: ValueMap): void {
  for (const name in header) {
    const value = header[name];
    if (name !== 'Version' && name !== 'Id' && name !== OMITTED_KEY) fail('it has an element that IAM does not know');
    if (name === 'Id') textOf(value, name);
    if (name === 'Version' && !VERSIONS.includes(value as string) && !isUnseen(value)) fail('its Version is unknown');
  }
}

function listOf(value: Value): Value[] {
  return Array.isArray(value) ? value : [value];
}

function textOf(value: Value | undefined, element: string): string {
  return typeof value === 'string' && exactDigits(value) === undefined
    ? value
    : fail(`a value of ${element} is not a string`);
}

function readStatement(value: Value, dialect: Dialect): Statement {
  const parts: StatementParts = { tests: [], variables: dialect.variables === true };
  if (!isMap(value)) {
    return isUnseen(value) ? statementOf({ ...parts, unseen: value }) : fail('a statement is not an object');
  }
  let unseen: ValueMap | undefined;
  for (const name in value) {
    const content = value[name] as Value;
    const axis = ELEMENTS.get(name);
    if (name === 'Sid') parts.sid = textOf(content, name);
    else if (axis !== 'action' && axis !== 'resource' && isUnseen(content)) unseen = { ...unseen, [name]: content };
    else if (name === 'Condition') parts.tests = readTests(content, dialect);
    else if (name === 'Effect') {
      parts.effect = content === 'Allow' || content === 'Deny' ? content : fail('an Effect is not Allow or Deny');
    } else if (axis) {
      if (parts[axis]) fail('a statement has both an element and its Not form');
      const negated = name.startsWith('Not');
      const entries = readEntries(content, axis, name, dialect);
      if (negated && entries.length === 0) fail(`a ${name} is empty`);
      parts[axis] = elementOf(entries, negated);
    } else fail('a statement has an element that IAM does not know');
  }
  if (!unseen && !parts.effect) fail('a statement has no Effect');
  if (!unseen && !parts.action) fail('a statement has no Action');
  parts.unseen = unseen;
  return statementOf(parts);
}

function readEntries(content: Value, axis: Axis, element: string, dialect: Dialect): Entry[] {
  if (axis === 'principal') return readPrincipals(content, element, dialect);
  return listOf(content).map((item) => {
    const text = textOf(item, element);
    return axis === 'action' ? actionEntry(text) : { text, key: patternKey(text, true, dialect) };
  });
}

function actionEntry(text: string): Entry {
  return actionEntries.get(text) ?? keep(actionEntries, KEPT_ACTIONS, text, { text, key: canonicalAction(text) });
}

function patternKey(text: string, wildcards: boolean, { variables }: Dialect): string {
  if (variables && hasBrokenVariable(text)) fail('a policy variable is malformed');
  return canonicalPattern(text, { wildcards, variables });
}

function readPrincipals(content: Value, element: string, { partition }: Dialect): Entry[] {
  if (content === '*') return [{ text: '*', key: '*' }];
  if (!isMap(content)) fail(`a ${element} is neither "*" nor an object`);
  return flatMapped(Object.entries(content), ([type, names]) => {
    if (!PRINCIPAL_TYPES.has(type) && !isUnseen(type)) fail('a principal has a type that IAM does not know');
    return listOf(names).map((name) => {
      const text = textOf(name, element);
      const isAccount = type === 'AWS' && /^\d{12}$/.test(text);
      return { text, type, key: `${type} ${isAccount ? `arn:${partition}:iam::${text}:root` : text}` };
    });
  });
}

function readTests(condition: Value, dialect: Dialect): Test[] {
  if (!isMap(condition)) fail('a Condition is not an object');
  return flatMapped(Object.entries(condition), ([operatorName, block]) => {
    if (isUnseen(block)) return [readTest(operatorName, undefined, block, dialect)];
    if (!isMap(block)) fail('a condition operator does not hold an object');
    return Object.entries(block).map(([contextKey, values]) => readTest(operatorName, contextKey, values, dialect));
  });
}

function readTest(operatorName: string, contextKey: string | undefined, content: Value, dialect: Dialect): Test {
  // What is hidden equals only itself under the very same operator.
  const isHidden = contextKey === undefined || listOf(content).some(isUnseen);
  const operator = isHidden ? undefined : operatorNamed(operatorName);
  const name = foldCase(contextKey ?? '');
  const values = listOf(content).map((value): Entry => {
    if (typeof value === 'object') fail('a condition value is not a string, a number or a Boolean');
    const text = exactDigits(value) ?? String(value);
    return { text, key: valueKey(text, operator, dialect), unquoted: text === value ? undefined : value };
  });
  if (values.length === 0) fail('a condition has no values');
  const subject = `${name.length}:${name}${operator?.key ?? JSON.stringify(operatorName)} `;
  return withValues({ operatorName, operator, contextKey, name, subject }, values);
}

function valueKey(text: string, operator: Operator | undefined, dialect: Dialect): string {
  const { family, relation } = operator ?? {};
  if (family === 'number' || family === 'date' || family === 'address') {
    const span = spanOf(text, family);
    if (span) return `*${span.low} ${span.high}`;
  }
  const key = patternKey(text, relation === 'like' || relation === 'arn', dialect);
  return relation === 'ignore-case' ? foldCase(key) : key;
}
