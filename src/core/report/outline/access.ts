/** What a report says of policies and identities. */
import { pathText } from '../../base/words';
import type { Comparison, Identity, PolicyChange } from '../../model/access';
import type { Review } from '../../model/review';
import { widens } from '../../view/danger';
import { mostDangerousFirst } from '../../view/permission-order';
import { matters } from '../../view/summary';
import { inUnit, joined, prose, someOf, type Block, type Entry, type Part, type ReportOptions } from './blocks';

const PREDICTED = 'A prediction: the new policy is "known after apply", and was rebuilt from its document.';
const SENSITIVE = 'The policy is sensitive, so only the direction is given.';

function comparisonBlocks(comparison: Comparison): Block[] {
  const { reason, basis, gained, lost, incomplete } = mostDangerousFirst(comparison);
  const table: Block[] = gained.length + lost.length > 0 ? [{ kind: 'permissions', gained, lost }] : [];
  return [
    ...(reason ? [prose(reason)] : []),
    ...(basis ? [prose(basis)] : []),
    ...table,
    ...(incomplete ? [prose(incomplete)] : []),
  ];
}

export function policyBlocks(policy: PolicyChange, isOnlyOne: boolean): Block[] {
  if (policy.access === 'same' && !policy.predicted) return [];
  return [
    ...(isOnlyOne ? [] : [prose(`${pathText(policy.path)}: access ${policy.access}.`)]),
    ...(policy.predicted ? [prose(PREDICTED)] : []),
    ...(policy.sensitive ? [prose(SENSITIVE)] : []),
    ...comparisonBlocks(policy),
  ];
}

function rankOf({ access, drift }: Identity): number {
  if (widens(access) || widens(drift?.access)) return 0;
  if (access === 'undecided' || drift?.access === 'undecided') return 1;
  return access === 'same' && (drift?.access ?? 'same') === 'same' ? 3 : 2;
}

/** "Same" is news only where real changes add up to it, as when a grant moves from one resource to another. */
export function identityPart({ identities, changes }: Review, options: ReportOptions): Part {
  const shown = new Set(changes.filter((change) => matters(change) && !change.unchanged).map(({ id }) => id));
  const setAside = new Set(changes.filter(({ unchanged }) => unchanged).map(({ id }) => id));
  const isNews = (identity: Identity): boolean =>
    identity.changeIds.some((id) => shown.has(id)) ||
    (rankOf(identity) < 3 && !identity.changeIds.some((id) => setAside.has(id)));
  const listed = identities.filter((identity) => options.all || isNews(identity)).sort((a, b) => rankOf(a) - rankOf(b));
  return { title: 'Access by identity', count: listed.length, entries: listed.map((each) => entryOf(each, options)) };
}

function entryOf(identity: Identity, options: ReportOptions): Entry {
  const { address, access, predicted, sensitive, drift, byArn = [] } = identity;
  const arns = byArn.map(({ arn, status }) => `${arn} (${status === 'unknown' ? 'may be detached' : status})`);
  const drifted = drift && drift.access !== 'same' ? drift : undefined;
  const details = [
    ...(sensitive ? [prose(SENSITIVE)] : []),
    ...comparisonBlocks(identity),
    ...(arns.length > 0 ? [prose(`Policies whose text is not in the input: ${someOf(arns, options)}`)] : []),
    ...(drifted ? [prose('Outside Terraform, before this plan:'), ...comparisonBlocks(drifted)] : []),
  ];
  const text = joined(
    inUnit(identity),
    `access: ${access}`,
    predicted && 'predicted',
    drifted && `outside Terraform: ${drifted.access}`,
  );
  const tone = (['danger', 'warning', 'good', 'good'] as const)[rankOf(identity)];
  const label = address.startsWith(`${identity.kind}/`) ? undefined : identity.kind;
  return { label, tone, subject: address, text, details };
}
