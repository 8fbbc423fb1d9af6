/** What the author changed, and what somebody changed outside Terraform. */
import { groupBy } from '../../base/collections';
import type { Change } from '../../model/review';
import { groupEdits, type EditGroup } from '../identical';
import { counted, FATE_SENTENCES } from '../wording';
import { changesClause } from './describe-edit';
import { code, codes, idsOf, namesOf, verb } from './names';
import { upperFirst, type Item } from './topic';

/** With more different edits than this, those of one attribute share a sentence. */
const MANY_EDITS = 6;

/** An edit that few resources have comes first, since it is the one that a reader would miss. Tags come last. */
export function updateItems(updates: Change[]): Item[] {
  const groups = groupEdits(updates);
  const alike = groupBy(groups, (group) =>
    groups.length > MANY_EDITS ? JSON.stringify([group.words.subjects, group.changes[0].fate?.outcome]) : group,
  );
  const isTags = ({ words }: EditGroup): number =>
    Number(words.subjects.every((subject) => subject.startsWith('the ')));
  return [...alike.values()]
    .map((same) => ({ same, changes: same.flatMap(({ changes }) => changes) }))
    .sort((a, b) => isTags(a.same[0]) - isTags(b.same[0]) || a.changes.length - b.changes.length)
    .map(({ same, changes }) => {
      const [
        {
          words,
          changes: [{ fate }],
        },
      ] = same;
      const what = same.length > 1 ? changesClause(words.subjects) : words.clause;
      const clause = `${upperFirst(what)} on ${namesOf(changes)}${same.length > 1 ? ', not all alike' : ''}`;
      return { clause, more: fate ? FATE_SENTENCES[fate.outcome] : accessSentence(changes), ids: idsOf(changes) };
    });
}

/** What a reader cannot tell from the edit of a firewall or a role. */
function accessSentence(changes: Change[]): string | undefined {
  const [access, other] = new Set(
    changes.map((each) =>
      each.policies?.some(({ domain, predicted }) => domain && !predicted) ? each.access : undefined,
    ),
  );
  if (other !== undefined || changes.some((each) => each.access !== access)) return undefined;
  return access === 'same' ? 'Access stays the same.' : access === 'narrower' ? 'Access narrows.' : undefined;
}

export function createdItems(created: Change[]): Item[] {
  // What a new module instance holds is one thing to its author.
  const byModule = [
    ...groupBy(created, ({ unit, module }) => JSON.stringify([unit, module.replace(/\[[^[]*$/, '')])).values(),
  ];
  const keys = new Set(created.map(({ module }) => /\["[^[]*$/.exec(module)?.[0]));
  const isOneInstance = byModule.length <= 3 && keys.size === 1 && !keys.has(undefined);
  const groups = isOneInstance
    ? [created]
    : byModule.length > MANY_EDITS
      ? [...groupBy(created, ({ type }) => type).values()]
      : byModule;
  return groups.map((changes) => ({ clause: namesOf(changes), ids: idsOf(changes) }));
}

export function driftItems(drift: Change[]): Item[] {
  const gone = drift.filter(({ action }) => action === 'delete');
  const rest = drift.filter(({ action }) => action !== 'delete');
  const deleted = { clause: `${namesOf(gone)} ${verb(gone, 'was', 'were')} deleted`, ids: idsOf(gone) };
  return [...(gone.length > 0 ? [deleted] : []), ...updateItems(rest)];
}

export function outputItems(outputs: Change[]): Item[] {
  const verbs = { create: ['is new', 'are new'], delete: ['is removed', 'are removed'] } as Record<
    string,
    [string, string]
  >;
  return [...groupBy(outputs, ({ action }) => (action in verbs ? action : 'update'))].map(([action, changes]) => ({
    clause: `${codes(
      changes.map(({ address }) => address),
      5,
    )} ${verb(changes, ...(verbs[action] ?? ['changes', 'change']))}`,
    ids: idsOf(changes),
  }));
}

const OTHER_ACTIONS: Partial<Record<Change['action'], [label: string, one: string, many: string]>> = {
  import: ['Imported', 'is imported', 'are imported'],
  forget: ['Forgotten', 'leaves the state, and is not destroyed', 'leave the state, and are not destroyed'],
  read: ['Read', 'is read during the apply', 'are read during the apply'],
  invoke: ['Runs', 'is invoked', 'are invoked'],
  update: ['State only', 'changes only in the state', 'change only in the state'],
};

/** Moves, imports and whatever else is no plain create, update or destroy. */
export function otherItems(changes: Change[]): Item[] {
  const kindOf = ({ action, previousAddress, imported }: Change): Change['action'] =>
    imported ? 'import' : previousAddress === undefined || action === 'forget' ? action : 'move';
  return [...groupBy(changes, kindOf)].map(([action, some]) => {
    if (action === 'move') return { label: 'Moved', clause: movesClause(some), ids: idsOf(some) };
    const [label, one, many] = OTHER_ACTIONS[action] ?? [
      'Unclear',
      'has an action that Plansift cannot judge',
      'have actions that Plansift cannot judge',
    ];
    return { label, clause: `${namesOf(some)} ${verb(some, one, many)}`, ids: idsOf(some) };
  });
}

const STEP = /(?:module\.|data\.)?[\w-]+(?:\.(?<!module\.[\w-]+\.)[\w-]+)?|\[(?:\d+|"(?:[^"\\]|\\.)*")\]|./gs;

/** A renamed module is one move, however much it holds. */
function movesClause(moved: Change[]): string {
  const moves = new Set(
    moved.map(({ previousAddress = '', address }) => {
      const [from, to] = [previousAddress, address].map((each): string[] => each.match(STEP) ?? []) as [
        string[],
        string[],
      ];
      while (from.length > 1 && to.length > 1 && from.at(-1) === to.at(-1)) for (const steps of [from, to]) steps.pop();
      return `${code(from.join(''))} to ${code(to.join(''))}`;
    }),
  );
  const told = [...moves].slice(0, 3).join(', ') + (moves.size > 3 ? ` and ${moves.size - 3} more` : '');
  return moves.size < moved.length ? `${told} (${counted(moved.length, 'resource')})` : told;
}
