/** What a report says of policies and identities. */
import { groupBy } from '../../base/collections';
import type { Comparison, Identity, PolicyChange } from '../../model/access';
import type { Change, Review } from '../../model/review';
import { sortIdentities, widens } from '../../view/danger';
import { rowsOfGroup, sharedRows } from '../../view/gains';
import { mostDangerousFirst } from '../../view/permission-order';
import { matters } from '../../view/summary';
import { merelyFollows } from '../../view/consequences';
import { policyTitle } from '../../view/wording';
import {
  fullName,
  inUnit,
  joined,
  prose,
  someOf,
  type Block,
  type Entry,
  type Part,
  type ReportOptions,
} from './blocks';

const PREDICTED = 'A guess: the new policy is known only after apply, and was rebuilt from its document.';
const MOST_NAMED = 10;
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

export function policyBlocks(policy: PolicyChange, { policies, source, remarks }: Change): Block[] {
  const isOnlyOne = policies?.length === 1;
  // From a saved plan the policy is computed, and the remarks name the lookups that it rests on.
  const isRebuilt = policy.predicted && !(source && remarks);
  if (policy.access === 'same' && !policy.predicted) return [];
  return [
    ...(isOnlyOne ? [] : [prose(`${policyTitle(policy)}: access ${policy.access}.`)]),
    ...(isRebuilt ? [prose(PREDICTED)] : []),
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
export function identityPart({ identities, changes, findings }: Review, options: ReportOptions): Part {
  const isShown = (change: Change): boolean => matters(change) && !change.unchanged && !merelyFollows(change);
  const shown = new Set(changes.filter(isShown).map(({ id }) => id));
  const setAside = new Set(changes.filter((change) => change.unchanged || merelyFollows(change)).map(({ id }) => id));
  const isNews = (identity: Identity): boolean =>
    identity.changeIds.some((id) => shown.has(id)) ||
    (rankOf(identity) < 3 && !identity.changeIds.some((id) => setAside.has(id)));
  const listed = sortIdentities(
    identities.filter((identity) => options.all || isNews(identity)),
    findings,
  );
  const entries = [...groupBy(listed, likenessOf).values()].map((same) => entryOfGroup(same, options));
  return { title: 'Access by identity', count: listed.length, entries };
}

function likenessOf(identity: Identity): string {
  const { address, drift } = identity;
  const { gained, lost } = sharedRows(identity, address);
  const alike = { ...identity, address: undefined, unit: undefined, changeIds: undefined, gained, lost };
  if (drift) alike.drift = { ...drift, ...sharedRows(drift, address) };
  return JSON.stringify(alike);
}

function entryOfGroup(same: [Identity, ...Identity[]], options: ReportOptions): Entry {
  const [first] = same;
  if (same.length === 1) return entryOf(first, options);
  const rows = rowsOfGroup(same.map((identity) => ({ rows: identity, address: identity.address })));
  const drift = first.drift && {
    ...first.drift,
    ...rowsOfGroup(same.map(({ drift, address }) => ({ rows: drift ?? first, address }))),
  };
  const { tone, text, details } = entryOf({ ...first, ...rows, drift, unit: undefined }, options);
  const members = same.slice(0, options.all ? undefined : MOST_NAMED).map(fullName);
  const count = `${same.length} ${first.kind.replace(/y$/, 'ie')}s${members.length < same.length ? `, of which \`--all\` names every one` : ''}`;
  return { tone, text: joined(count, text), members, details };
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
    identity.isNew && 'new',
    `access: ${access}`,
    predicted && 'predicted',
    drifted && `outside Terraform: ${drifted.access}`,
  );
  const tone = (['danger', 'warning', 'good', 'good'] as const)[rankOf(identity)];
  const label = address.startsWith(`${identity.kind}/`) ? undefined : identity.kind;
  return { label, tone, subject: address, text, details };
}
