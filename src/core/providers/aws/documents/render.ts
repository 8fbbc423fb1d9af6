/** Renders the arguments of an `aws_iam_policy_document` as the AWS provider does. `UNKNOWN` parts stay in place. */
import { append } from '../../../base/collections';
import { isText, UNKNOWN } from '../../../base/json/placeholder';
import { isMap, listAt, member, stringAt, type Value, type ValueMap } from '../../../base/json/value';

interface Document {
  version: string;
  id: string;
  /** An unknown run of statements is one `UNKNOWN`. */
  statements: Value[];
}

/** The provider would fail on these arguments, or they are not what it takes. */
class Unrenderable extends Error {}

const CURRENT_VERSION = '2012-10-17';
const UNKNOWN_DOCUMENT: Document = { version: '', id: '', statements: [UNKNOWN] };
const LISTS = [
  ['Action', 'actions'],
  ['NotAction', 'not_actions'],
  ['Resource', 'resources'],
  ['NotResource', 'not_resources'],
] as const;
const PRINCIPALS = [
  ['Principal', 'principals'],
  ['NotPrincipal', 'not_principals'],
] as const;

/** The policy that the provider's `json` holds, or what would stop the provider. */
export function renderDocument(args: Value | undefined): { policy: ValueMap } | { fault: string } {
  try {
    if (!isMap(args)) throw new Unrenderable('its arguments are not in the plan');
    const sources = documentsIn(args, 'source_json').concat(documentsIn(args, 'source_policy_documents'));
    const overrides = documentsIn(args, 'override_policy_documents').concat(documentsIn(args, 'override_json'));
    const own = ownDocument(args);
    refuseRepeatedSids(sources.flatMap(({ statements }) => statements));
    refuseRepeatedSids(own.statements);
    return { policy: merge([...sources, own, ...overrides]) };
  } catch (error) {
    if (error instanceof Unrenderable) return { fault: error.message };
    throw error;
  }
}

function merge(documents: Document[]): ValueMap {
  let version = '';
  let id = '';
  const statements: Value[] = [];
  const positions = new Map<string, number>();
  for (const document of documents) {
    if (document.id) id = document.id;
    if (document.version === UNKNOWN || (version !== UNKNOWN && document.version > version)) version = document.version;
    for (const statement of document.statements) {
      const sid = member(statement, 'Sid');
      const position = (isText(sid) ? positions.get(sid) : undefined) ?? statements.length;
      if (isText(sid)) positions.set(sid, position);
      statements[position] = statement;
    }
  }
  return { Version: version, ...(id && { Id: id }), ...(statements.length > 0 && { Statement: statements }) };
}

function refuseRepeatedSids(statements: Value[]): void {
  const sids = statements.map((statement) => member(statement, 'Sid')).filter(isText);
  if (new Set(sids).size < sids.length) throw new Unrenderable('two of its statements have the same Sid');
}

function ownDocument(args: ValueMap): Document {
  const version = stringAt(args, 'version') || CURRENT_VERSION;
  const statements = itemsOf(args.statement).map((block) => (isMap(block) ? ownStatement(block, version) : UNKNOWN));
  return { version, id: stringAt(args, 'policy_id') ?? '', statements };
}

function ownStatement(block: ValueMap, version: string): ValueMap {
  const withVariables = (text: string): string => {
    if (!text.includes('&{')) return text;
    if (version === '2008-10-17') throw new Unrenderable('version 2008-10-17 does not allow &{…}');
    return text.replaceAll('&{', () => '${');
  };
  const statement: ValueMap = {};
  if (block.sid) statement.Sid = block.sid;
  statement.Effect = block.effect || 'Allow';
  for (const [element, argument] of LISTS) {
    const texts = descending(textsOf(block[argument]));
    if (texts.length) statement[element] = oneOrMany(element.endsWith('Resource') ? texts.map(withVariables) : texts);
  }
  for (const [element, argument] of PRINCIPALS) {
    const blocks = itemsOf(block[argument]).map((each): [string, string[]] => [
      stringAt(each, 'type') ?? UNKNOWN,
      descending(textsOf(member(each, 'identifiers')).map(withVariables)),
    ]);
    if (blocks.length) statement[element] = principalOf(blocks);
  }
  const conditions = itemsOf(block.condition).map((each): Test => [
    stringAt(each, 'test') ?? UNKNOWN,
    stringAt(each, 'variable') ?? UNKNOWN,
    textsOf(member(each, 'values')).map(withVariables),
  ]);
  if (conditions.length) statement.Condition = conditionOf(conditions);
  return statement;
}

function principalOf(blocks: [type: string, identifiers: string[]][]): Value {
  if (blocks.some(([type]) => type === UNKNOWN)) return UNKNOWN;
  const [type, identifiers] = blocks[0] ?? [];
  if (blocks.length === 1 && type === '*' && identifiers?.length === 1 && identifiers[0] === '*') return '*';
  return sortedMap(blocks, (lists) => (lists.length > 1 ? lists.flat() : oneOrMany(lists.flat())));
}

type Test = [operator: string, key: string, values: string[]];

function conditionOf(tests: Test[]): Value {
  if (tests.some(([operator, key]) => operator === UNKNOWN || key === UNKNOWN)) return UNKNOWN;
  const byOperator = tests.map(([operator, key, values]): [string, [string, string[]]] => [operator, [key, values]]);
  return sortedMap(byOperator, (keys) => sortedMap(keys, (lists) => oneOrMany(lists.flat())));
}

/** A map in the order of its names, with the entries of one name joined. */
function sortedMap<T>(entries: [string, T][], join: (items: T[]) => Value): ValueMap {
  const byName = new Map<string, T[]>();
  for (const [name, item] of entries) append(byName, name, item);
  return Object.fromEntries([...byName.keys()].sort().map((name) => [name, join(byName.get(name) ?? [])]));
}

function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

function textsOf(value: Value | undefined): string[] {
  return itemsOf(value).map((item) => {
    if (typeof item !== 'string') throw new Unrenderable('a list holds something other than strings');
    return item;
  });
}

/** Unknown members go last, so that the known ones keep their places. */
function descending(texts: string[]): string[] {
  if (texts.length < 2) return texts;
  return texts.sort((a, b) => Number(a === UNKNOWN) - Number(b === UNKNOWN) || (a < b ? 1 : a > b ? -1 : 0));
}

function oneOrMany(texts: string[]): Value {
  return texts.length === 1 ? (texts[0] as string) : texts;
}

function documentsIn(args: ValueMap, argument: string): Document[] {
  return itemsOf(args[argument])
    .filter((text) => text !== null && text !== '')
    .map((text) => (text === UNKNOWN ? UNKNOWN_DOCUMENT : readDocument(text)));
}

/** The provider's reading loses things, and a prediction has to lose the same. */
function readDocument(text: Value): Document {
  let document: Value;
  try {
    document = JSON.parse(text as string) as Value;
  } catch {
    document = null;
  }
  if (!isMap(document)) throw new Unrenderable('a source or override document is not a JSON object');
  return {
    version: textField(document, 'Version'),
    id: textField(document, 'Id'),
    statements: itemsOf(field(document, 'Statement')).map(readStatement),
  };
}

/** Go matches the names of fields whatever their case, and keeps the last. */
function field(map: ValueMap, name: string): Value | undefined {
  const found = Object.keys(map).findLast((key) => key.toLowerCase() === name.toLowerCase());
  return found === undefined ? undefined : map[found];
}

function textField(map: ValueMap, name: string): string {
  const value = field(map, name) ?? '';
  if (typeof value !== 'string') throw new Unrenderable(`the ${name} of a source or override document is not a string`);
  return value;
}

function readStatement(source: Value): Value {
  if (source === UNKNOWN) return source;
  if (!isMap(source)) throw new Unrenderable('a statement of a source or override document is not an object');
  const statement: ValueMap = {};
  for (const element of ['Sid', 'Effect'])
    if (textField(source, element)) statement[element] = textField(source, element);
  for (const [element] of LISTS) {
    const value = field(source, element);
    if (value != null) statement[element] = value;
  }
  for (const [element] of PRINCIPALS) {
    const principal = readPrincipal(field(source, element));
    if (principal !== undefined) statement[element] = principal;
  }
  const condition = readCondition(field(source, 'Condition'));
  if (condition !== undefined) statement.Condition = condition;
  return statement;
}

function readPrincipal(source: Value | undefined): Value | undefined {
  if (source === undefined || source === UNKNOWN) return source;
  if (typeof source === 'string') return '*';
  if (!isMap(source)) throw new Unrenderable('a Principal of a source or override document is malformed');
  const types = Object.keys(source).sort();
  if (types.length === 1 && textsOf(source['*']).join() === '*') return '*';
  // Unlike the block's own, a list of one stays a list.
  const read = (type: string): Value => stringAt(source, type) ?? descending(textsOf(listAt(source, type)));
  return types.length ? Object.fromEntries(types.map((type) => [type, read(type)])) : undefined;
}

function readCondition(source: Value | undefined): Value | undefined {
  if (source == null || source === UNKNOWN) return source ?? undefined;
  if (!isMap(source) || !Object.values(source).every(isMap)) {
    throw new Unrenderable('a Condition of a source or override document is malformed');
  }
  const tests = Object.entries(source).flatMap(([operator, keys]) =>
    Object.entries(keys as ValueMap).flatMap(([key, values]): Test[] => {
      if (typeof values === 'boolean') return [[operator, key, [String(values)]]];
      // The provider drops a test whose value is a bare number.
      return typeof values === 'string' || Array.isArray(values) ? [[operator, key, textsOf(values)]] : [];
    }),
  );
  return tests.length ? conditionOf(tests) : undefined;
}
