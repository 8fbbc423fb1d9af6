/** Turns what the search found into rows of the permissions table. Values stay exactly as the policy spells them. */
import { readable } from '../../../base/json/placeholder';
import { LEVELS, unfoldAction, type Catalogue } from './catalogue';
import type { Difference } from './difference';
import type { Operator } from './operators';
import { isEveryone } from './search/principals';
import type { Gain } from './search/gains';
import { AXES, type Entry, type Test } from './statement';
import type { ActionEntry, Comparison, Permission } from '../../../model/access';

/** For the gains, and again for the losses. */
const MOST_ROWS = 300;
const MOST_EXAMPLES = 5;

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

function actionEntry(pattern: string, catalogue: Catalogue | undefined): ActionEntry {
  if (!catalogue) return { pattern };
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

function conditionText({ operator, operatorName, contextKey = 'a key', values }: Test): string {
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
