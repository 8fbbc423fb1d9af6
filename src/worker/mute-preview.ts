import type { Change, Review } from '../core/model/review';
import { matters } from '../core/review/predicates';

const MOST_LISTED = 100;

export interface MutePreview {
  count: number;
  /** The first of them. `whole` means that the change would leave the list of those that matter. */
  changes: (Pick<Change, 'id' | 'address' | 'section'> & { whole: boolean })[];
}

/** The changes in which `after` mutes more than `before` does. */
export function previewOf(before: Review, after: Review): MutePreview {
  const mutedIn = (change?: Change): number =>
    change?.attributes.filter(({ verdict }) => verdict === 'muted').length ?? 0;
  const touched = after.changes.filter((change, index) => mutedIn(change) > mutedIn(before.changes[index]));
  return {
    count: touched.length,
    changes: touched
      .slice(0, MOST_LISTED)
      .map(({ id, address, section, verdict }) => ({ id, address, section, whole: !matters({ verdict }) })),
  };
}
