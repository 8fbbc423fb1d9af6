/** Writes a statement as JSON again, spelled and shaped like its partner wherever the two mean the same. */
import { groupBy } from '../../../base/collections';
import { omittedCount, OMITTED_KEY } from '../../../base/json/placeholder';
import type { Value, ValueMap } from '../../../base/json/value';
import { AXES, type Axis, type Entry, type Statement, type Test } from './statement';

const NAMES: Record<Axis, string> = { action: 'Action', resource: 'Resource', principal: 'Principal' };

/** The two sides of one line of the diff. Where they agree, both take the new spelling and Sid. */
export function displayPair(before: Statement | undefined, after: Statement | undefined): [Value, Value] {
  if (!before || !after) return [before ? display(before) : null, after ? display(after) : null];
  const sid = after.sid || before.sid;
  // `${$}` is respelled between versions, so there each side keeps its own text.
  if (before.key === after.key && before.variables === after.variables) {
    const shown = display(after, after, sid);
    return [shown, shown];
  }
  return [display(respelled(before, after), after, sid), display(after, before, sid)];
}

function display(statement: Statement, partner = statement, sid = statement.sid): Value {
  if (typeof statement.unseen === 'string') return statement.unseen;
  const shown: ValueMap = {};
  if (sid) shown.Sid = sid;
  if (statement.effect) shown.Effect = statement.effect;
  for (const axis of AXES) {
    const element = statement[axis];
    if (!element) continue;
    const write = axis === 'principal' ? principals : values;
    shown[element.negated ? `Not${NAMES[axis]}` : NAMES[axis]] = write(element.entries, partner[axis]?.entries);
  }
  if (statement.tests.length > 0) shown.Condition = condition(statement.tests, partner.tests);
  return statement.unseen ? { ...shown, ...statement.unseen } : shown;
}

function respelled(statement: Statement, model: Statement): Statement {
  const respell = (entries: Entry[], models: Entry[] = []): Entry[] => {
    const byKey = new Map(models.map((entry) => [entry.key, entry]));
    const keepsText = (entry: Entry): boolean => statement.variables !== model.variables && entry.key.includes('$');
    return entries.map((entry) => (keepsText(entry) ? entry : (byKey.get(entry.key) ?? entry)));
  };
  const result = { ...statement };
  for (const axis of AXES) {
    const element = statement[axis];
    if (element) result[axis] = { ...element, entries: respell(element.entries, model[axis]?.entries) };
  }
  const own = groupBy(statement.tests, (test) => test.subject);
  const models = groupBy(model.tests, (test) => test.subject);
  result.tests = statement.tests.map((test) => {
    const [like, ambiguous] = models.get(test.subject) ?? [];
    if (!like || ambiguous || own.get(test.subject)?.length !== 1) return test;
    const differsInWildcards =
      like.operator?.relation !== test.operator?.relation &&
      [...test.values, ...like.values].some(({ text }) => /[*?]/.test(text));
    return differsInWildcards ? test : { ...like, values: respell(test.values, like.values) };
  });
  return result;
}

/** A lone value stands without a list, unless its partner needs one. */
function values(entries: Entry[], partner = entries): Value {
  const shown = entries.map((entry) => entry.unquoted ?? entry.text);
  const isLone = (list: Entry[]): boolean => list.length === 1 && omittedCount(list[0]?.text) === undefined;
  return isLone(entries) && isLone(partner) ? (shown[0] as Value) : shown;
}

/** A map's member. What plan text hid of a map is one placeholder, never a list. */
function memberOf(name: string, entries: [Entry, ...Entry[]] | Entry[], partner?: Entry[]): [string, Value] {
  return [name, name === OMITTED_KEY ? (entries[0]?.text ?? null) : values(entries, partner)];
}

function principals(entries: Entry[], partner = entries): Value {
  if (entries[0]?.key === '*') return '*';
  const partners = groupBy(partner, (entry) => entry.type);
  const types = [...groupBy(entries, (entry) => entry.type ?? '')];
  return Object.fromEntries(types.map(([type, group]) => memberOf(type, group, partners.get(type))));
}

function condition(tests: Test[], partner: Test[]): Value {
  const partners = new Map(partner.map((test) => [test.subject, test.values]));
  const blocks = [...groupBy(tests, (test) => test.operatorName)].map(([operatorName, group]): [string, Value] => {
    if (group[0].contextKey === undefined) return [operatorName, group[0].values[0]?.text ?? null];
    const members = group.map((test) => memberOf(test.contextKey ?? '', test.values, partners.get(test.subject)));
    return [operatorName, Object.fromEntries(members)];
  });
  return Object.fromEntries(blocks);
}
