/** Compares all that an identity holds before with all that it holds after. */
import { flatMapped } from '../../../../base/collections';
import { holdsUnknown } from '../../../../base/json/placeholder';
import type { Side } from '../../../../engine/access/resource';
import type { Access, Comparison, Identity } from '../../../../model/access';
import type { Comparer } from '../comparer';
import { isGain, joined, rulesOutGain, SAME, undecided, undecidedUnlessGain, withBasis } from '../comparison';
import { shortened } from '../permissions';
import { compareWithin, type Boundary } from './boundary';
import { sameDocument, type HeldPolicy, type TextOf } from './documents';
import type { EffectivePolicy } from './effective';

/** AWS's managed policies that only deny, so that attaching one narrows. */
const ONLY_DENIES = /^arn:[^:]+:iam::aws:policy\/(AWSDenyAll|AWSCompromisedKeyQuarantine(V\d+)?)$/;
const UNSHOWN = 'One of its policies is known only after apply, or is not shown in the input.';

export function isUnchanged({ held, before, after }: HeldPolicy): boolean {
  return held.before === held.after && sameDocument(before, after);
}

/**
 * First by what the input holds, where one of AWS's managed policies counts as some grant. Then with their texts from
 * the table, which can show a gain but never rule one out.
 */
export function compareHeld(policies: HeldPolicy[], comparer: Comparer, boundary?: Boundary): Comparison {
  const byInput = compareBy((document) => document?.text, policies, comparer, boundary);
  const table = comparer.awsPolicies;
  if (!table || byInput === SAME) return byInput;
  const keys = [...policies.filter(countsByName).map(({ key }) => key), boundary?.before?.key, boundary?.after?.key];
  if (!keys.some((key) => table.textOf(key ?? ''))) return byInput;

  const byTable = compareBy(
    (document, key) => (document ? document.text : table.textOf(key)),
    policies,
    comparer,
    boundary,
  );
  if (byTable.access === 'undecided' || isAlike(byInput, byTable)) return byInput;
  const reading = withBasis(shortened(byTable), `AWS's managed policies are read as they were on ${table.date}.`);
  if (isGain(byTable.access)) return reading;
  if (rulesOutGain(byInput.access)) return { ...reading, access: byInput.access };
  const direction = byTable.access === 'same' ? 'stays the same' : 'narrows';
  return undecided(`Access probably ${direction}, but that rests on policies which AWS can edit.`, reading);
}

function isAlike(a: Comparison, b: Comparison): boolean {
  const rows = ({ gained, lost }: Comparison): string => JSON.stringify([gained, lost]);
  const isAsLong = a.gained.length === b.gained.length && a.lost.length === b.lost.length;
  return a.access === b.access && a.basis === b.basis && isAsLong && rows(a) === rows(b);
}

function compareBy(textOf: TextOf, all: HeldPolicy[], comparer: Comparer, boundary?: Boundary): Comparison {
  const policies = all.map((policy) => (isRewrite(policy, comparer) ? { ...policy, before: policy.after } : policy));
  const changed = policies.filter((policy) => !isUnchanged(policy));
  if (changed.length === 0 && !boundary?.changedBy) return SAME;
  const unshown = changed.filter(
    ({ before, after }) => (before && before.text === undefined) || (after && after.text === undefined),
  );
  if (unshown.some(({ held }) => held.before)) return undecided(UNSHOWN);

  const textsOn = (side: Side): string[] =>
    flatMapped(policies, (policy) => (policy.held[side] && textOf(policy[side], policy.key)) || []);
  const byName = changed.filter((policy) => countsByName(policy) && textOf(undefined, policy.key) === undefined);
  const compareTexts = (before: string[], after: string[]): Comparison => {
    const byText = withCertainGain(comparer.jointly(before, after), changed);
    return { ...byText, access: byName.map(directionByName).reduce(joined, byText.access) };
  };
  const texts = { before: textsOn('before'), after: textsOn('after') };
  const comparison = compareWithin(boundary, texts, { textOf, comparer, compareTexts });
  return unshown.length > 0 ? undecidedUnlessGain(comparison, UNSHOWN) : comparison;
}

/** Its text changes and its meaning does not. */
function isRewrite({ before, after }: HeldPolicy, comparer: Comparer): boolean {
  if (before?.text === undefined || after?.text === undefined || before.text === after.text) return false;
  return comparer.compare(before.text, after.text, { kind: 'identity' }).access === 'same';
}

/** Policies that are only added, and show a grant, widen whatever their unknown ARNs turn out to be. */
function withCertainGain(comparison: Comparison, changed: HeldPolicy[]): Comparison {
  const { access, gained, lost } = comparison;
  const onlyAdds = changed.every(({ before }) => !before) && changed.some(({ after }) => holdsUnknown(after?.text));
  return access === 'undecided' && onlyAdds && gained.length > 0 && lost.length === 0
    ? { ...comparison, access: 'wider', reason: undefined }
    : comparison;
}

export function countsByName({ before, after }: HeldPolicy): boolean {
  return !before && !after;
}

function directionByName({ key, held }: HeldPolicy): Access {
  return held.after === ONLY_DENIES.test(key) ? 'narrower' : 'wider';
}

export function byArn(entries: EffectivePolicy[]): Identity['byArn'] {
  const listed = entries
    .filter((entry) => countsByName(entry) && (entry.held.before || !entry.isGuess))
    .map(({ key, held, isGuess }) => {
      const status = isGuess ? 'unknown' : held.before && held.after ? 'kept' : held.after ? 'attached' : 'detached';
      return { arn: key, status } as const;
    });
  return listed.length > 0 ? listed : undefined;
}
