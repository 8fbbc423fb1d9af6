/** What the input leaves open about an identity, beyond the text of its policies. */
import { UNKNOWN } from '../../../../base/json/placeholder';
import { member } from '../../../../base/json/value';
import type { Comparison } from '../../../../model/access';
import { doubted, undecided } from './access';
import type { Claim } from './claims';
import type { Effective } from './effective';
import type { Directory, Grantee } from './grantees';
import { holdingsOf, runs, styled } from './holdings';
import { KINDS } from './links';

export type Doubter = (comparison: Comparison, effective: Effective) => Comparison;

const UNKNOWN_LIST = 'Which policies it will have is known only after apply.';
const UNSEEN_LIST = 'An exclusive list takes over, and the input does not show what is attached now.';
const UNTIED = 'A policy changes on an identity that the input does not name, which may be this one.';
const UNSEEN_ATTACHMENT = 'A managed policy changes, and plan text does not show whether it is attached here.';

export function doubterFor(directory: Directory): Doubter {
  const fromText = directory.unit.input.kind === 'text';
  const suspects = possibleTargetsOfUntied(directory);
  const editedInText = directory.period.resources.filter(({ instance, before, after, change }) => {
    const edited = before !== null && after !== null && (change?.access ?? 'same') !== 'same';
    return fromText && instance.type === 'aws_iam_policy' && edited;
  });
  return (comparison, { sources, slots, claims }) => {
    if (claims.some(({ unknown }) => unknown === 'wholly')) return undecided(UNKNOWN_LIST, comparison);
    if ((fromText || comparison.access === 'same') && sources.some((source) => replacesUnseenList(source, fromText))) {
      return undecided(UNSEEN_LIST, comparison);
    }
    if (claims.some(({ unknown }) => unknown)) return doubted(comparison, UNKNOWN_LIST);
    if (sources.some((source) => suspects.has(source))) return doubted(comparison, UNTIED);
    const held = new Set(slots.map(({ after }) => after?.resource));
    return editedInText.every((policy) => held.has(policy)) ? comparison : doubted(comparison, UNSEEN_ATTACHMENT);
  };
}

/** Only a role reads its policies back, so for any other identity a new exclusive list may remove unseen ones. */
function replacesUnseenList(grantee: Grantee, fromText: boolean): boolean {
  if (grantee.resource?.instance.mode === 'managed' && grantee.resource.before === null) return false;
  const showsAll = ({ before, link: { type } }: Claim): boolean =>
    before !== undefined && (type.style === 'exclusive' || (type.style === 'argument' && !fromText));
  return Object.values(holdingsOf(grantee)).some(
    ({ claims }) => styled(claims, 'exclusive').some((claim) => claim.after && runs(claim)) && !claims.some(showsAll),
  );
}

function possibleTargetsOfUntied({ untied, grantees }: Directory): Set<Grantee> {
  const targets = KINDS.flatMap((kind) => {
    const links = untied.filter(({ type }) => type.kind === kind);
    const all = links.length > 0 ? grantees.filter((grantee) => grantee.kind === kind) : [];
    // A name that is unknown comes from an identity that is being created, where there is one.
    const created = all.filter(({ resource }) => member(resource?.after, 'id') === UNKNOWN);
    const onlyUnknown = links.every(({ resource, type }) => member(resource.after, type.grantee) === UNKNOWN);
    return onlyUnknown && created.length > 0 ? created : all;
  });
  return new Set(targets);
}
