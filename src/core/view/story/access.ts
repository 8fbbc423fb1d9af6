/** Who gains what. A gain is told once, however many policies, attachments and identities carry it. */
import { append, flatMapped, groupBy } from '../../base/collections';
import type { Identity, Permission } from '../../model/access';
import type { Change, Review } from '../../model/review';
import { widens, type Danger } from '../danger';
import { merelyFollows } from '../consequences';
import { attachedTo, gainsOf, grantItem, grantKey, identityItem, identityKey, MAY_WIDEN } from './grants';
import { idsOf, namesOf, verb } from './names';
import type { Item } from './topic';

/** The order of the sentences. Whatever is new gains all that it has, so it follows what exists. */
const ORDER = [
  'edited policy',
  'identity',
  'no rows',
  'new for an identity',
  'new identity',
  'new policy',
  'drift',
] as const;

type Ranked = [rank: (typeof ORDER)[number], item: Item];

/** `changes` are the real ones, and the muted ones that may widen. A finding has told the gain of those in `explained`. */
export function accessItems(review: Review, changes: Change[], danger: Danger, explained: Set<string>): Item[] {
  const byId = new Map(changes.map((change) => [change.id, change]));
  const changesOf = (identities: Identity[]): Change[] => [
    ...new Set(flatMapped(identities, ({ changeIds }) => flatMapped(changeIds, (id) => byId.get(id) ?? []))),
  ];
  const granting = new Set(changes.filter((change) => gainsOf(change).length > 0 && !merelyFollows(change)));
  // An attachment has no rows of its own, and belongs to the sentence on what it attaches.
  const isAttachment = (change: Change): boolean =>
    !granting.has(change) &&
    change.section === 'plan' &&
    (widens(danger.accessOf(change)) || change.action === 'delete');

  // An identity that gains only what a changed policy grants is named in the sentence on that policy.
  const holders = new Map<Change, Identity[]>();
  const apart: Identity[] = [];
  for (const identity of review.identities.filter(({ access }) => widens(access))) {
    const own = changesOf([identity]).filter(({ section }) => section === 'plan');
    const policies = own.filter((change) => granting.has(change));
    if (gainsOnlyThrough(identity, policies)) for (const policy of policies) append(holders, policy, identity);
    else if (own.length > 0) apart.push(identity);
  }
  const inRows = new Set(changesOf(apart.filter((identity) => attachedTo(identity).length === 0)));
  const isToldByIdentity = (change: Change): boolean =>
    change.action === 'create' &&
    inRows.has(change) &&
    granting.has(change) &&
    change.policies?.every(({ kind }) => kind === 'identity') === true;

  const untold = [...granting].filter(
    (each) => !isToldByIdentity(each) && (!explained.has(each.id) || gainsOf(each).length > 1),
  );
  const ofPolicies = [...groupBy(untold, grantKey).values()].map((same): Ranked => {
    const held = [...new Set(flatMapped(same, (policy) => holders.get(policy) ?? []))];
    return [rankOf(same[0], held), grantItem(same, held, idsOf(changesOf(held).filter(isAttachment)))];
  });
  const isExplained = ({ changeIds }: Identity): boolean => changeIds.every((id) => explained.has(id));
  const ofIdentities = [
    ...groupBy(
      apart.filter((each) => !isExplained(each)),
      identityKey,
    ).values(),
  ].map((same): Ranked => {
    const ids = idsOf(changesOf(same).filter((change) => isAttachment(change) || isToldByIdentity(change)));
    return [same.every(({ isNew }) => isNew) ? 'new identity' : 'identity', identityItem(same, ids)];
  });

  const told = new Set([...explained, ...flatMapped([...ofPolicies, ...ofIdentities], ([, { ids }]) => ids)]);
  const left = changes.filter((change) => !told.has(change.id) && !merelyFollows(change));
  return [...ofPolicies, ...ofIdentities, ...withoutRows(left, danger)]
    .sort(([a], [b]) => ORDER.indexOf(a) - ORDER.indexOf(b))
    .map(([, item]) => item);
}

function rankOf({ section, action }: Change, holders: Identity[]): Ranked[0] {
  if (section === 'drift') return 'drift';
  if (action !== 'create') return 'edited policy';
  return holders.some(({ isNew }) => !isNew) ? 'new for an identity' : 'new policy';
}

function gainsOnlyThrough(identity: Identity, policies: Change[]): boolean {
  // The rows of the other domains name their resources from the identity's side.
  const grantsIn = (rows: Permission[]): string[] =>
    flatMapped(rows, ({ actions, resources }) =>
      actions.map(({ pattern }) => `${pattern} ${identity.domain ? '' : resources.toSorted().join()}`),
    );
  const told = new Set(flatMapped(policies, (policy) => grantsIn(gainsOf(policy))));
  return (
    identity.gained.length > 0 &&
    attachedTo(identity).length === 0 &&
    grantsIn(identity.gained).every((each) => told.has(each))
  );
}

/** Only the direction is known of these, as of a sensitive policy, or not even that. */
function withoutRows(changes: Change[], danger: Danger): Ranked[] {
  const wider = (wanted: Change['section']): Change[] =>
    changes.filter((change) => change.section === wanted && widens(danger.accessOf(change)));
  const [planned, drift] = [wider('plan'), wider('drift')];
  const open = changes.filter(
    ({ section, action, access, policies = [] }) =>
      section === 'plan' && access === 'undecided' && (action === 'update' || policies.some(({ domain }) => domain)),
  );
  const more = (some: Change[]): string => `${namesOf(some)} ${verb(some, 'allows', 'allow')} more than before`;
  const items: Ranked[] = [
    ['no rows', { clause: more(planned), ids: idsOf(planned) }],
    [
      'no rows',
      { label: MAY_WIDEN, clause: `The plan cannot tell what ${namesOf(open)} will allow`, ids: idsOf(open) },
    ],
    ['drift', { clause: `Outside Terraform, ${more(drift)}`, ids: idsOf(drift) }],
  ];
  return items.filter(([, { ids }]) => ids.length > 0);
}
