/** What a change sets off: as a sentence, and as a small graph in which like effects are one node. */
import { append, groupBy } from '../base/collections';
import type { Change, Verdict } from '../model/review';
import { counted, VERDICTS, withoutKeys } from './wording';

export interface GraphNode {
  id: string;
  label: string;
  detail?: string;
  count: number;
  verdict: Verdict;
  changeIds: string[];
  selected: boolean;
}

export interface CauseGraph {
  nodes: GraphNode[];
  edges: { from: string; to: string }[];
}

interface Index {
  byId: Map<string, Change>;
  children: Map<string, Change[]>;
}

const MAX_NODES = 14;
const GERUNDS: Partial<Record<Change['action'], string>> = {
  create: 'creating',
  update: 'updating',
  replace: 'replacing',
  delete: 'destroying',
  read: 'reading',
};

const indexes = new WeakMap<Change[], Index>();

function indexOf(changes: Change[]): Index {
  let index = indexes.get(changes);
  if (index) return index;
  index = { byId: new Map(changes.map((change) => [change.id, change])), children: new Map() };
  for (const change of changes) {
    const { parentIds = [], rootIds = [] } = change.cause ?? {};
    // A shared review may have left out the reads that stand between.
    const isCutOff = !parentIds.some((id) => index.byId.has(id));
    for (const id of isCutOff ? rootIds : parentIds) {
      append(index.children, id, change);
    }
  }
  indexes.set(changes, index);
  return index;
}

/** All that can be reached from a change, nearest first, and without the change itself. */
function reach(start: Change, next: (change: Change) => Change[]): Change[] {
  const found = new Set([start]);
  for (const change of found) for (const other of next(change)) found.add(other);
  return [...found].slice(1);
}

function parentsOf({ byId }: Index, { cause }: Change): Change[] {
  const present = (ids: string[] = []): Change[] => ids.flatMap((id) => byId.get(id) ?? []);
  const parents = present(cause?.parentIds);
  return parents.length ? parents : present(cause?.rootIds);
}

/** It goes on through reads, and through other changes only where the cause names the start as a root. */
function effectsBelow({ children }: Index, start: Change): Change[] {
  return reach(start, (change) => {
    const below = children.get(change.id) ?? [];
    if (change === start || change.action === 'read') return below;
    return below.filter(({ cause }) => cause?.rootIds.includes(start.id));
  });
}

export function effectsOf(changes: Change[], id: string): { sentence: string; effectIds: string[] } | undefined {
  const index = indexOf(changes);
  const change = index.byId.get(id);
  const effects = change ? effectsBelow(index, change) : [];
  if (!change || !effects.length) return undefined;

  const reads = effects.filter(({ action }) => action === 'read').length;
  const policies = effects.filter(isDeferredPolicy);
  const same = policies.filter(({ access }) => access === 'same').length;
  const others = effects.length - reads - policies.length;
  const deferred = [reads && counted(reads, 'read'), policies.length && counted(policies.length, 'policy', 'policies')];
  const clauses = [
    reads + policies.length > 0 &&
      `defers ${deferred.filter(Boolean).join(' and ')}${sameClause(same, policies.length)}`,
    others > 0 && `leaves values unknown in ${counted(others, 'other change')}`,
  ];
  const gerund = GERUNDS[change.action] ?? 'changing';
  const subject = `${gerund.charAt(0).toUpperCase()}${gerund.slice(1)} ${change.address}`;
  return {
    sentence: `${subject} ${clauses.filter(Boolean).join('. It also ')}.`,
    effectIds: effects.map((effect) => effect.id),
  };
}

/** A new policy would be in the plan anyway. */
function isDeferredPolicy({ action, section, access }: Change): boolean {
  return section === 'plan' && action === 'update' && access !== undefined;
}

function sameClause(same: number, policies: number): string {
  if (!same) return '';
  if (same === policies) return policies === 1 ? ', which stays the same' : ', all of which stay the same';
  return `, of which ${same} ${same === 1 ? 'stays' : 'stay'} the same`;
}

export function causeGraph(changes: Change[], id: string): CauseGraph | undefined {
  const index = indexOf(changes);
  const selected = index.byId.get(id);
  if (!selected) return undefined;
  const above = reach(selected, (change) => parentsOf(index, change));
  const causes = new Set(above);
  const below = effectsBelow(index, selected).filter((change) => !causes.has(change));
  if (!above.length && !below.length) return undefined;

  const folds = [[selected], ...fold(above, MAX_NODES / 2)];
  folds.push(...fold(below, MAX_NODES - folds.length));
  const nodes = folds.map((members) => nodeOf(members, members[0] === selected));
  const nodeIds = new Map(nodes.flatMap((node) => node.changeIds.map((changeId) => [changeId, node.id])));
  const edges = new Map<string, CauseGraph['edges'][number]>();
  for (const change of folds.flat()) {
    for (const parent of parentsOf(index, change)) {
      const [from, to] = [nodeIds.get(parent.id), nodeIds.get(change.id)];
      if (from !== undefined && to !== undefined && from !== to) edges.set(`${from}\n${to}`, { from, to });
    }
  }
  return { nodes, edges: [...edges.values()] };
}

/** Folds the instances of a block; if that leaves too many, the resources of a type; and then whatever is left over. */
function fold(changes: Change[], limit: number): Change[][] {
  let folds: Change[][] = [];
  for (const likeness of [blockOf, ({ type }: Change): string => type]) {
    const keyOf = (change: Change): string =>
      `${change.section} ${change.action} ${change.verdict} ${likeness(change)}`;
    folds = [...groupBy(changes, keyOf).values()];
    if (folds.length <= limit) return folds;
  }
  return [...folds.slice(0, limit - 1), folds.slice(limit - 1).flat()];
}

function blockOf({ address }: Change): string {
  return withoutKeys(address);
}

function nodeOf(members: Change[], selected: boolean): GraphNode {
  const first = members[0] as Change;
  const shared = (of: (change: Change) => string | undefined): string | undefined => {
    const value = of(first);
    return members.every((change) => of(change) === value) ? value : undefined;
  };
  const name = members.length === 1 ? first.address : (shared(blockOf) ?? shared(({ type }) => type));
  const detail = [shared(({ action }) => action), shared(({ access }) => access)].filter(Boolean).join(' · ');
  return {
    id: first.id,
    label: shared(({ section }) => section) === 'output' ? `output ${name || 'values'}` : name || 'other changes',
    ...(detail && { detail }),
    count: members.length,
    verdict: VERDICTS.find((verdict) => members.some((change) => change.verdict === verdict)) ?? 'real',
    changeIds: members.map((change) => change.id),
    selected,
  };
}
