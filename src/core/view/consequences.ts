/** Groups what merely follows from a change under that change. */
import { groupBy } from '../base/collections';
import type { Fix } from '../model/cause';
import type { Change } from '../model/review';
import { merelyFollows } from './unknowns';

export interface Consequences {
  /** Empty where the input does not say what sets them off. */
  rootIds: string[];
  reads: Change[];
  /** What the unknown values reach. Never empty. */
  entries: Change[];
  /** The fixes that most of them share, the best first. */
  fixes: Fix[];
  /** How many of the entries the first fix takes out of the plan. */
  fixed: number;
}

/** The largest first. `causeOf` may give several roots one name, as for one tag on many resources. */
export function consequencesOf(changes: Change[], causeOf: (rootId: string) => unknown): Consequences[] {
  const groups = groupBy(changes.filter(merelyFollows), ({ cause }) => cause?.rootIds[0] && causeOf(cause.rootIds[0]));
  return [...groups.values()]
    .flatMap((members) => {
      const entries = members.filter(({ action }) => action !== 'read');
      const advised = entries.filter(({ cause }) => cause?.fixes.length);
      const [common = []] = [...groupBy(advised, ({ cause }) => cause?.fixes[0]?.text).values()].sort(
        (a, b) => b.length - a.length,
      );
      const group = {
        rootIds: [...new Set(members.flatMap(({ cause }) => cause?.rootIds ?? []))],
        reads: members.filter(({ action }) => action === 'read'),
        entries,
        fixes: common[0]?.cause?.fixes ?? [],
        fixed: common.length,
      };
      return entries.length > 0 ? [group] : [];
    })
    .sort((a, b) => b.entries.length - a.entries.length);
}
