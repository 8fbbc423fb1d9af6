/** Turns what the search found into rows of the permissions table. Values stay exactly as the policy spells them. */
import { oncePer, remember } from '../../../base/collections';
import { readable } from '../../../base/json/placeholder';
import { counted } from '../../../base/words';
import type { ActionEntry, Comparison, Permission } from '../../../model/access';
import { LEVELS, unfoldAction, type Catalogue } from './catalogue';
import type { Difference } from './difference';
import { operatorNamed, type Operator } from './operators';
import type { Gain } from './search/gains';
import { isEveryone } from './search/principals';
import { AXES, type Entry, type Test } from './statement';

/** For the gains, and again for the losses. */
export const MOST_ROWS = 300;
const MOST_EXAMPLES = 5;
const MOST_SHORT_ROWS = 12;
const MOST_SHORT_ACTIONS = 12;

export function tableOf({ access, reason, gains, losses }: Difference, catalogue: Catalogue | undefined): Comparison {
  const rowsOf = (found: Gain[]): Comparison['gained'] => broadest(found).map((gain) => permissionOf(gain, catalogue));
  const reversed = ({ statement, witness }: Gain): Gain => ({
    statement,
    witness: witness && { ...witness, before: witness.after, after: witness.before },
  });
  const [gained = [], lost = []] = [gains, losses].map(({ found, unproven = [] }) => found.concat(unproven));
  const leftOut = Math.max(gained.length - MOST_ROWS, 0) + Math.max(lost.length - MOST_ROWS, 0);
  const notes = [
    leftOut > 0 && `The table leaves out ${leftOut} more ${leftOut === 1 ? 'row' : 'rows'}.`,
    access !== 'undecided' && (gains.gap ?? losses.gap) && 'There may be more differences than the table shows.',
  ].filter(Boolean);
  return {
    access,
    ...(reason && { reason }),
    gained: rowsOf(gained),
    lost: rowsOf(lost.map(reversed)),
    ...(notes.length > 0 && { incomplete: notes.join(' ') }),
  };
}

/** AWS's managed policies list thousands of actions. This keeps the most powerful of them. */
export function shortened(comparison: Comparison): Comparison {
  const [gained = [], lost = []] = [comparison.gained, comparison.lost].map((rows) =>
    rows
      .map(withFewActions)
      .sort((a, b) => rankOf(a.actions[0]) - rankOf(b.actions[0]))
      .slice(0, MOST_SHORT_ROWS),
  );
  const count = (rows: Permission[]): number => rows.reduce((sum, { actions }) => sum + actions.length, 0);
  const leftOut = count(comparison.gained) + count(comparison.lost) - count(gained) - count(lost);
  if (leftOut === 0) return comparison;
  const note = `The table leaves out ${counted(leftOut, 'more action')}.`;
  return { ...comparison, gained, lost, incomplete: [comparison.incomplete ?? [], note].flat().join(' ') };
}

const withFewActions = oncePer((row: Permission): Permission => {
  // Cutting a Not list would make the row say more.
  if (row.except?.includes('actions')) return row;
  return { ...row, actions: row.actions.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_SHORT_ACTIONS) };
});

function rankOf(action: ActionEntry | undefined): number {
  const level = action?.level ?? action?.covers?.examples[0]?.level;
  return (level ? LEVELS.indexOf(level) : LEVELS.length) * 2 + (action?.covers ? 0 : 1);
}

/** Where rows must go, those with a Not list or a bare star stay. */
function broadest(found: Gain[]): Gain[] {
  if (found.length <= MOST_ROWS) return found;
  const breadth = ({ statement: { action, resource, principal } }: Gain): number =>
    [action, resource, principal].filter((list) => list?.negated || list?.entries.some(({ text }) => text === '*'))
      .length;
  return found.toSorted((a, b) => breadth(b) - breadth(a)).slice(0, MOST_ROWS);
}

function permissionOf({ statement, witness }: Gain, catalogue: Catalogue | undefined): Permission {
  const { effect = 'Allow', action, resource, principal, tests } = statement;
  const except = AXES.filter((axis) => statement[axis]?.negated).map((axis) => `${axis}s` as const);
  return {
    effect,
    actions: action?.entries.map(({ text }) => actionEntry(readable(text), catalogue)) ?? [],
    resources: resource?.entries.map(({ text }) => readable(text)) ?? [],
    principals: [...new Set(principal?.entries.map(principalText))],
    ...(except.length > 0 && { except }),
    conditions: tests.map((test) => readable(conditionText(test))),
    ...(witness && { witness }),
  };
}

function principalText(entry: Entry): string {
  return isEveryone(entry) ? '*' : readable(`${entry.type} ${entry.text}`);
}

const entriesFrom = oncePer<Catalogue, Map<string, ActionEntry>>(() => new Map());

function actionEntry(pattern: string, catalogue: Catalogue | undefined): ActionEntry {
  return catalogue ? remember(entriesFrom(catalogue), pattern, () => withLevels(pattern, catalogue)) : { pattern };
}

function withLevels(pattern: string, catalogue: Catalogue): ActionEntry {
  const actions = unfoldAction(pattern, catalogue);
  if (!/[*?]/.test(pattern)) return actions[0] ? { pattern, level: actions[0].level } : { pattern };
  const counts = LEVELS.map((level) => [level, actions.filter((action) => action.level === level).length] as const);
  const examples = actions.slice(0, MOST_EXAMPLES).map((action) => ({ ...action }));
  return { pattern, covers: { counts: Object.fromEntries(counts.filter(([, count]) => count > 0)), examples } };
}

const ORDER_WORDS: Record<string, [number: string, date: string]> = {
  '<': ['is below', 'is before'],
  '<=': ['is at most', 'is no later than'],
  '>': ['is above', 'is after'],
  '>=': ['is at least', 'is no earlier than'],
};

function conditionText({ operatorName, contextKey = 'a key', values }: Test): string {
  // A test with an unknown value has no operator to compare by, but its words are the same.
  const operator = operatorNamed(operatorName);
  const texts = values.map(({ text }) => (text === '' || text.trim() !== text ? `"${text}"` : text));
  if (operator?.family === 'null' && texts.every((text) => text === 'true' || text === 'false')) {
    return `${contextKey} is ${texts.map((text) => (text === 'true' ? 'missing' : 'present')).join(' or ')}`;
  }
  if (!operator || operator.family === 'null') return `${contextKey} passes ${operatorName} ${texts.join(', ')}`;
  const subject = { any: `some value of ${contextKey}`, all: `every value of ${contextKey}`, one: contextKey };
  const inAnyCase = operator.relation === 'ignore-case' ? ', in any case' : '';
  const holdsWithout = operator.ifExists || operator.set === 'all' || (operator.negated && !operator.set);
  const orMissing = holdsWithout ? ', or the key is missing' : '';
  return `${subject[operator.set ?? 'one']} ${verbOf(operator)} ${texts.join(' or ')}${inAnyCase}${orMissing}`;
}

function verbOf({ family, relation, negated }: Operator): string {
  const order = ORDER_WORDS[relation];
  if (order) return order[family === 'date' ? 1 : 0];
  if (family === 'address') return negated ? 'is not in' : 'is in';
  if (relation === 'like' || relation === 'arn') return negated ? 'does not match' : 'matches';
  return negated ? 'is not' : 'is';
}
