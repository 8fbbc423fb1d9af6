/** What the input leaves open about an identity, beyond the text of its policies. */
import { UNKNOWN } from '../../../../base/json/placeholder';
import { member } from '../../../../base/json/value';
import type { Comparison } from '../../../../model/access';
import { tells } from '../../../../model/capabilities';
import { isGain, undecided, undecidedUnlessGain, withBasis } from '../comparison';
import { attachedTo, isApplied, withStyle } from './attached';
import { IDENTITY_KINDS, namesSeveralIdentities } from './attachment-types';
import type { Claim } from './claims';
import type { Effective } from './effective';
import type { Grantee, IdentityIndex } from './grantees';

export type UncertaintyCheck = (comparison: Comparison, effective: Effective) => Comparison;

const UNKNOWN_LIST =
  'Part of its list of policies or groups is known only after apply, so it may gain or lose more than is shown.';
const UNSEEN_LIST =
  'A new *_exclusive resource removes whatever it does not list, and the input does not show what is attached now.';
const UNRESOLVED = 'A policy changes on an identity that the input does not name, which may be this one.';
const UNSEEN_ATTACHMENT = 'A managed policy changes, and plan text does not show whether it is attached here.';

export function uncertaintyCheckFor(identities: IdentityIndex): UncertaintyCheck {
  const fromText = tells(identities.unit.input).values === 'changed';
  const possibleTargets = possibleTargetsOfUnresolved(identities);
  const editedInText = identities.period.resources.filter(({ instance, before, after, change }) => {
    const edited = before !== null && after !== null && (change?.access ?? 'same') !== 'same';
    return fromText && instance.type === 'aws_iam_policy' && edited;
  });
  return (comparison, { sources, entries, claims }) => {
    const mayLose = entries.some(({ isGuess, held }) => isGuess && held.before);
    if (mayLose || claims.some(({ unknown }) => unknown === 'wholly')) return undecided(UNKNOWN_LIST, comparison);
    if ((fromText || comparison.access === 'same') && sources.some((source) => replacesUnseenList(source, fromText))) {
      return undecided(UNSEEN_LIST, comparison);
    }
    if (claims.some(({ unknown }) => unknown))
      return isGain(comparison.access) ? withBasis(comparison, UNKNOWN_LIST) : undecided(UNKNOWN_LIST, comparison);
    if (sources.some((source) => possibleTargets.has(source))) return undecidedUnlessGain(comparison, UNRESOLVED);
    const held = new Set(entries.map(({ after }) => after?.resource));
    return editedInText.every((policy) => held.has(policy))
      ? comparison
      : undecidedUnlessGain(comparison, UNSEEN_ATTACHMENT);
  };
}

/** Only a role reads its policies back, so for any other identity a new exclusive list may remove unseen ones. */
function replacesUnseenList(grantee: Grantee, fromText: boolean): boolean {
  if (grantee.resource?.instance.mode === 'managed' && grantee.resource.before === null) return false;
  const showsAll = ({ before, attachment: { type } }: Claim): boolean =>
    before !== undefined && (type.style === 'exclusive' || (type.style === 'argument' && !fromText));
  return Object.values(attachedTo(grantee)).some(
    ({ claims }) =>
      withStyle(claims, 'exclusive').some((claim) => claim.after && isApplied(claim)) && !claims.some(showsAll),
  );
}

function possibleTargetsOfUnresolved({ unresolved, grantees }: IdentityIndex): Set<Grantee> {
  const targets = IDENTITY_KINDS.flatMap((kind) => {
    const attachments = unresolved.filter(({ type }) => type.kind === kind);
    const all = attachments.length > 0 ? grantees.filter((grantee) => grantee.kind === kind) : [];
    // A name that is unknown comes from an identity that is being created, where there is one.
    const created = all.filter(({ resource }) => member(resource?.after, 'id') === UNKNOWN);
    const onlyUnknown = attachments.every(
      ({ resource, type }) => !namesSeveralIdentities(type) && member(resource.after, type.grantee) === UNKNOWN,
    );
    return onlyUnknown && created.length > 0 ? created : all;
  });
  return new Set(targets);
}
