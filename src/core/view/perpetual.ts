/** Updates that applying probably does not cure. They stay real: the user is offered the mute rule, and decides. */
import { remember } from '../base/collections';
import type { Path } from '../base/json/value';
import { selfChanging } from '../engine/rules/self-changing';
import { holdsMask } from '../engine/secrets/masks';
import type { Change, MuteRule, Review } from '../model/review';
import { originalsOf } from '../review/mute';
import { muteAttributeOf } from '../review/mute-attribute';

export interface PerpetualDiff {
  change: Change;
  /** The evidence, and how far it goes. */
  sentence: string;
  /** Together they mute the change. */
  rules: MuteRule[];
}

const MOST_PATHS = 50;

const SENTENCES = {
  applied:
    'Applying does not cure this: the earlier plan had the same difference, and has been applied. It is probably a perpetual diff.',
  undone:
    'The last apply stored this value, and the service no longer has it. Unless somebody changed it since, applying does not cure this: it is probably a perpetual diff.',
  repeated:
    'The earlier plan had the same difference. If that plan was applied, applying does not cure this: it is probably a perpetual diff.',
};

const found = new WeakMap<Review, Map<string, PerpetualDiff>>();

/** By the id of the planned change. */
export function perpetualDiffsOf(review: Review): Map<string, PerpetualDiff> {
  return remember(found, review, () => new Map(search(review).map((each) => [each.change.id, each])));
}

function search({ changes, findings, identities }: Review): PerpetualDiff[] {
  // Nobody should be led to mute what alters access or raises a finding.
  const guarded = new Set([
    ...findings.flatMap(({ severity, changeIds }) => (severity === 'advice' ? [] : changeIds)),
    ...identities.flatMap(({ access, drift, changeIds }) => (access === 'same' && !drift ? [] : changeIds)),
  ]);
  const isMutable = (change: Change): boolean =>
    change.action === 'update' &&
    !change.triggersAction &&
    (change.access ?? 'same') === 'same' &&
    !guarded.has(change.id);
  const reverted = new Map(
    changes.flatMap((drift) =>
      drift.fate?.outcome === 'reverted' && isMutable(drift) ? [[drift.fate.changeId, drift]] : [],
    ),
  );
  return changes.flatMap((change) => {
    if (change.section !== 'plan' || change.verdict !== 'real' || !isMutable(change)) return [];
    const drift = reverted.get(change.id);
    const evidence =
      change.recurs === 'applied' ? 'applied' : drift && onlyRestores(change, drift) ? 'undone' : change.recurs;
    const rules = evidence && Object.hasOwn(SENTENCES, evidence) ? rulesFor(change) : [];
    return evidence && rules.length > 0 ? [{ change, sentence: SENTENCES[evidence], rules }] : [];
  });
}

/** A new etag or timestamp shows that somebody wrote to the resource after the apply. */
function onlyRestores(change: Change, drift: Change): boolean {
  if (drift.attributes.some(({ rule }) => rule === selfChanging.id)) return false;
  const drifted = new Set(realPaths(drift).map(patternOf));
  return realPaths(change).every((path) => drifted.has(patternOf(path)));
}

function realPaths({ attributes }: Change): Path[] {
  return attributes.filter(({ verdict }) => verdict === 'real').map(({ path }) => path);
}

/** A member's position may change from plan to plan. */
function patternOf(path: Path): string {
  return path.map((step) => (typeof step === 'number' ? '*' : step)).join('.');
}

function rulesFor(change: Change): MuteRule[] {
  const paths = realPaths(change);
  // Finding each member's name takes a pass over the tree, and nobody mutes this many attributes.
  if (paths.length > MOST_PATHS || paths.some(({ length }) => length === 0)) return [];
  // A rule on a tag covers its merged copies.
  const patterns = new Set(paths.map(patternOf));
  const own = paths.filter((path) => !originalsOf(path).some((original) => patterns.has(patternOf(original))));
  const attributes = [...new Set(own.map((path) => muteAttributeOf(change.tree, path)))];
  if (attributes.some(holdsMask)) return [];
  return attributes.map((attribute) => ({ address: change.address, attribute, reason: 'Perpetual diff' }));
}
