/** The order of danger, which the page and the reports share. */
import { append } from '../base/collections';
import { domainOf, type Access, type Comparison, type Identity } from '../model/access';
import { SEVERITIES } from '../model/finding';
import type { Change, Review } from '../model/review';
import { MANAGED_POLICY_TYPE } from '../providers/aws/managed-policy';
import { isDestructive, mayWiden } from '../review/predicates';
import { merelyFollows } from './consequences';

export { isDestructive };

const NO_DANGER = SEVERITIES.indexOf('advice');

/** The most dangerous first. */
const GROUP_TITLES = {
  destroyed: 'Destroyed or replaced',
  wider: 'Access widens',
  flagged: 'Part of a finding',
  'may-widen': 'Access may widen',
  changed: 'Changed',
  created: 'Created',
  unknown: 'Unknown until the apply',
  drift: 'Changed outside Terraform',
  outputs: 'Outputs',
  'state-only': 'State only',
  'likely-noise': 'Likely noise',
  muted: 'Muted',
  noise: 'Noise',
};

const GROUPS = Object.keys(GROUP_TITLES);

type Ranked = Pick<Change, 'id' | 'type' | 'verdict' | 'section' | 'action' | 'access'> &
  Partial<Pick<Change, 'policies' | 'cause'>>;

export interface Danger {
  /** Its own access or, where it widens an identity by other means than a policy's text, that identity's. */
  accessOf: (change: Ranked) => Access | undefined;
  titleOf: (change: Ranked) => string;
  sort: <C extends Ranked>(changes: C[]) => C[];
}

export function widens(access: Access | undefined): boolean {
  return access === 'wider' || access === 'mixed';
}

/** An update whose access cannot be decided, although it seems to gain something. */
export function likelyWidens({
  action,
  access,
  policies = [],
}: Pick<Change, 'action' | 'access' | 'policies'>): boolean {
  return (
    action === 'update' && access === 'undecided' && policies.some(({ gained, domain }) => gained.length > 0 && !domain)
  );
}

/** What applying does to the identity or, for drift, what was done to it outside Terraform. */
export function effectOn(identity: Identity, { section }: Pick<Change, 'section'>): Comparison | undefined {
  return section === 'drift' ? identity.drift : identity;
}

/** A managed policy grants only by its text, though an identity also counts it when it is attached. */
export function mayGrantWithoutText({ type, verdict }: Pick<Change, 'type' | 'verdict'>): boolean {
  return verdict === 'real' && type !== MANAGED_POLICY_TYPE;
}

export function dangerOf({ identities, findings }: Pick<Review, 'identities' | 'findings'>): Danger {
  const gainers = identities.filter(({ access, drift }) => widens(access) || widens(drift?.access));
  // In the other domains each change has an answer of its own.
  const widened = byChange(gainers.filter((identity) => domainOf(identity) === 'aws'));
  const widensExisting = byChange(gainers.filter(({ isNew }) => !isNew));
  const flagged = byChange(findings.filter(({ severity }) => severity !== 'advice'));

  function accessOf(change: Ranked): Access | undefined {
    const { id, action, access } = change;
    if (!mayGrantWithoutText(change) || action === 'delete' || widens(access)) return access;
    // Beside other changes to the identity, one whose own policy has a direction is not what widens it.
    const hasNoDirection = access === undefined || access === 'same';
    const own = widened.get(id)?.filter(({ changeIds }) => hasNoDirection || changeIds.length === 1);
    return own?.map((identity) => effectOn(identity, change)?.access).find(widens) ?? access;
  }

  function groupOf(change: Ranked): keyof typeof GROUP_TITLES {
    const { id, verdict, section, action } = change;
    if (verdict !== 'real') return verdict;
    if (section === 'output') return 'outputs';
    if (section === 'plan' && isDestructive(change)) return 'destroyed';
    if (widens(accessOf(change))) return 'wider';
    if (flagged.has(id)) return 'flagged';
    if (section === 'drift') return 'drift';
    if (likelyWidens(change)) return 'may-widen';
    if (action === 'create') return 'created';
    // Most updates have no cause, and so their trees are not read.
    return change.cause && merelyFollows(change as Change) ? 'unknown' : 'changed';
  }

  function severityRankOf({ id }: Ranked): number {
    const own = flagged.get(id) ?? [];
    return own.reduce((gravest, { severity }) => Math.min(gravest, SEVERITIES.indexOf(severity)), NO_DANGER);
  }

  /**
   * Within a group, the most severe finding comes first, then existing resources that gain access, then new ones that
   * add to an existing identity.
   */
  function sort<C extends Ranked>(changes: C[]): C[] {
    return changes
      .map((change) => ({
        change,
        group: GROUPS.indexOf(groupOf(change)),
        severity: severityRankOf(change),
        isNew: change.action === 'create' && widens(change.access) ? 2 - Number(widensExisting.has(change.id)) : 0,
      }))
      .sort((a, b) => a.group - b.group || a.severity - b.severity || a.isNew - b.isNew)
      .map(({ change }) => change);
  }

  return { accessOf, titleOf: (change) => GROUP_TITLES[groupOf(change)], sort };
}

/**
 * The most dangerous first. Whatever is new gains all that it has, so it follows the existing identities that may gain
 * access, unless a finding says that its grants are no ordinary ones.
 */
export function sortIdentities(identities: Identity[], findings: Review['findings']): Identity[] {
  const flagged = byChange(findings.filter(({ id }) => id === 'public-access' || id === 'privilege-escalation'));
  const rankOf = ({ access, drift, isNew, changeIds }: Identity): number => {
    const answers = [access, drift?.access ?? 'same'];
    if (!answers.some(mayWiden)) return answers.includes('narrower') ? 4 : 5;
    if (changeIds.some((id) => flagged.has(id))) return 0;
    return isNew ? 3 : answers.some(widens) ? 1 : 2;
  };
  const ranks = new Map(identities.map((identity) => [identity, rankOf(identity)]));
  return identities.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}

/** A mute rule may hide a firewall or a role, but not that it may widen. */
export function widensThoughMuted({ verdict, access }: Change): boolean {
  return verdict === 'muted' && mayWiden(access);
}

function byChange<T extends { changeIds: string[] }>(items: T[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) for (const id of item.changeIds) append(index, id, item);
  return index;
}
