/** Sorts changes into a tree of groups. */
import { groupBy } from '../../core/base/collections';
import type { Change } from '../../core/model/review';
import type { Danger } from '../../core/view/danger';
import { matters } from '../../core/view/summary';
import type { Grouping } from './types';

export interface Group {
  key: string;
  title: string;
  code: boolean;
  /** It holds what the default view hides. */
  setAside: boolean;
  /** Everything below it. */
  all: Change[];
  /** What stands directly in it, ahead of its groups. */
  own: Change[];
  groups: Group[];
}

type Step = Pick<Group, 'title' | 'code'>;

const words = (title: string): Step => ({ title, code: false });
const code = (title: string): Step => ({ title, code: true });

/** A key is a quoted string, which may hold dots and brackets. */
const MODULE_STEP = /module\.[^.[]+(?:\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\])?/g;

/** The titles of the groups that lead to a change. */
const PLACES: Record<Grouping, (change: Change, danger: Danger) => Step[]> = {
  danger: (change, danger) => (matters(change) ? [words(danger.titleOf(change))] : []),
  module: ({ unit, module }) => [
    ...(unit === undefined ? [] : [code(unit)]),
    ...(module.match(MODULE_STEP)?.map(code) ?? [words('Root module')]),
  ],
  type: ({ type }) => [type ? code(type) : words('Outputs')],
  cause: ({ causes }) => [causes.length > 0 ? code(causeTitle(causes)) : words('Not set off by another change')],
};

function causeTitle(causes: string[]): string {
  return causes.length > 2 ? `${causes[0]} and ${causes.length - 1} more` : causes.join(', ');
}

/**
 * What matters comes first; then one group for each verdict that is set aside, grouped the same way inside.
 * The changes must be sorted by danger, which puts the groups in that order too.
 */
export function groupChanges(changes: Change[], grouping: Grouping, danger: Danger): Group[] {
  const placeOf = (change: Change): Step[] => [
    ...(matters(change) ? [] : [words(danger.titleOf(change))]),
    ...PLACES[grouping](change, danger),
  ];
  const places = new Map(changes.map((change) => [change, placeOf(change)]));

  const nest = (members: Change[], depth: number, parentKey: string): Group[] => {
    const stepOf = (change: Change): Step | undefined => places.get(change)?.[depth];
    const below = members.filter(stepOf);
    return [...groupBy(below, (change) => stepOf(change)?.title).values()].map((all) => {
      const first = all[0] as Change;
      const step = stepOf(first) as Step;
      const key = `${parentKey}\n${step.title}`;
      const own = all.filter((change) => places.get(change)?.length === depth + 1);
      return { ...step, key, setAside: depth === 0 && !matters(first), all, own, groups: nest(all, depth + 1, key) };
    });
  };
  return nest(changes, 0, 'group');
}
