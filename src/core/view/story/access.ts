/** Who gains what. A gain is told once, however many policies, attachments and identities carry it. */
import { groupBy } from '../../base/collections';
import { readable, UNKNOWN } from '../../base/json/placeholder';
import type { Identity, Permission } from '../../model/access';
import type { Change, Review } from '../../model/review';
import { widens, type Danger } from '../danger';
import { rowsOfGroup, sharedRows, type Rows } from '../gains';
import { merelyFollows } from '../unknowns';
import { counted } from '../wording';
import { codes, idsOf, namesOf, verb } from './names';
import type { Item } from './topic';

const MAY_WIDEN = 'Access may widen';

/** `changes` are the real ones, and the muted ones that may widen. Those in `explained` have been told by a finding. */
export function accessItems(review: Review, changes: Change[], danger: Danger, explained: Set<string>): Item[] {
  const granting = new Map(
    changes
      .filter((change) => gainsOf(change).length > 0 && !merelyFollows(change))
      .map((change) => [change.id, change]),
  );
  const current = new Set(idsOf(changes.filter(({ section }) => section === 'plan')));
  const gainers = review.identities.filter(
    ({ access, changeIds }) => widens(access) && changeIds.some((id) => current.has(id)),
  );
  const isTold = (identity: Identity): boolean => gainsOnlyThrough(identity, granting);
  const holders = new Map<string, Identity[]>();
  for (const identity of gainers.filter(isTold))
    for (const id of identity.changeIds)
      if (granting.has(id))
        holders
          .set(id, holders.get(id) ?? [])
          .get(id)
          ?.push(identity);

  const byId = new Map(changes.map((change) => [change.id, change]));
  // An attachment has no rows of its own, and belongs to the sentence on what it attaches.
  const carriers = (identities: Identity[]): string[] =>
    identities
      .flatMap(({ changeIds }) => changeIds)
      .filter((id) => {
        const change = byId.get(id);
        return (
          change &&
          !granting.has(id) &&
          change.section === 'plan' &&
          (widens(danger.accessOf(change)) || change.action === 'delete')
        );
      });

  const ownLines = gainers.filter((each) => !isTold(each));
  // The line of an identity tells what its new inline policies grant.
  const inIdentity = new Set(
    ownLines.flatMap(({ changeIds, byArn }) => (byArn?.some(({ status }) => status === 'attached') ? [] : changeIds)),
  );
  const isAbsorbed = ({ id, action, policies = [] }: Change): boolean =>
    action === 'create' && inIdentity.has(id) && policies.every(({ kind }) => kind === 'identity');
  const untold = [...granting.values()].filter(
    (change) => !isAbsorbed(change) && (!explained.has(change.id) || gainsOf(change).length > 1),
  );
  const absorbed = (identities: Identity[]): string[] =>
    identities.flatMap(({ changeIds }) =>
      changeIds.filter((id) => granting.has(id) && isAbsorbed(granting.get(id) as Change)),
    );
  const items = [
    ...[...groupBy(untold, grantKey).values()].map((same) => {
      const held = [...new Set(same.flatMap(({ id }) => holders.get(id) ?? []))];
      return grantItem(same, held, carriers(held));
    }),
    ...[...groupBy(ownLines, identityKey).values()]
      .filter(
        (same) => !same.every(({ changeIds }) => changeIds.some((id) => explained.has(id)) && changeIds.length === 1),
      )
      .map((same) => ({
        rank: same.every(({ isNew }) => isNew) ? 3 : 1,
        item: identityItem(same, [...carriers(same), ...absorbed(same)]),
      })),
  ];
  const told = new Set([...explained, ...granting.keys(), ...carriers(gainers)]);
  const others = changes.filter((change) => !told.has(change.id) && widens(danger.accessOf(change)));
  const clause = `${namesOf(others)} ${verb(others, 'widens', 'widen')} access`;
  if (others.length > 0) items.push({ rank: 2, item: { clause, ids: idsOf(others) } });
  const open = changes.filter(
    (change) =>
      !told.has(change.id) &&
      (change.action === 'update' || change.policies?.some(({ domain }) => domain)) &&
      change.section === 'plan' &&
      change.access === 'undecided' &&
      !merelyFollows(change),
  );
  const unclear = `The access of ${namesOf(open)} is edited, and the plan cannot tell which way`;
  if (open.length > 0) items.push({ rank: 2, item: { label: MAY_WIDEN, clause: unclear, ids: idsOf(open) } });
  return items.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

function gainsOf({ policies = [] }: Change): Permission[] {
  return policies.flatMap(({ gained }) => gained);
}

function rowsOf(change: Change): Rows {
  return { gained: gainsOf(change), lost: [] };
}

function gainsOnlyThrough({ gained, byArn = [], changeIds }: Identity, granting: Map<string, Change>): boolean {
  const patternsIn = (rows: Permission[]): string[] =>
    rows.flatMap(({ actions }) => actions.map(({ pattern }) => pattern));
  const told = new Set(
    changeIds.flatMap((id) => patternsIn(granting.has(id) ? gainsOf(granting.get(id) as Change) : [])),
  );
  return (
    gained.length > 0 &&
    !byArn.some(({ status }) => status === 'attached') &&
    patternsIn(gained).every((each) => told.has(each))
  );
}

function certaintyOf({ action, access, policies = [] }: Change): 'may' | 'probably' | 'surely' {
  const gaining = policies.filter(({ gained }) => gained.length > 0);
  if (action !== 'create' && !widens(access) && !gaining.some((policy) => widens(policy.access))) return 'may';
  return gaining.some(({ predicted }) => predicted) ? 'probably' : 'surely';
}

function grantKey(change: Change): string {
  return JSON.stringify([
    change.section,
    change.action,
    change.verdict,
    certaintyOf(change),
    sharedRows(rowsOf(change), change.address),
  ]);
}

function grantItem(same: [Change, ...Change[]], holders: Identity[], carriers: string[]): { rank: number; item: Item } {
  const [first] = same;
  const { gained } = rowsOfGroup(same.map((change) => ({ rows: rowsOf(change), address: change.address })));
  const certainty = certaintyOf(first);
  const isNew = first.action === 'create';
  const lifts = gained[0]?.effect === 'Deny';
  const allow = gained[0]?.traffic ? 'admit' : first.policies?.some(({ kind }) => kind === 'roles') ? 'grant' : 'allow';
  const now = isNew ? '' : 'now ';
  const [one, many] = lifts ? ['no longer denies', 'no longer deny'] : [`${now}${allow}s`, now + allow];
  const does =
    certainty === 'may' ? `may ${many}` : `${certainty === 'probably' ? 'probably ' : ''}${verb(same, one, many)}`;
  const subject = `${first.section === 'drift' ? 'Outside Terraform, ' : isNew ? 'The new ' : ''}${namesOf(same)}${first.verdict === 'muted' ? ', though muted,' : ''}`;
  const isOfOthers = holders.some(
    ({ domain, address }) =>
      domain &&
      !same.some((each) => each.address === address) &&
      !gained.some(({ principals }) => principals.includes(address)),
  );
  const isShared = holders.length > same.length || carriers.length > 0 || isOfOthers;
  const item = {
    ...(certainty === 'may' && { label: MAY_WIDEN }),
    clause: `${subject} ${does} ${grantsText(gained)}`,
    brief: `${subject} ${does} ${grantsText(gained.map((row) => ({ ...row, resources: row.actions.length > 0 && !row.traffic ? row.resources.filter((each) => each === '*') : row.resources })))}`,
    more: isShared ? `That reaches ${identityNames(holders)}.` : undefined,
    ids: [...idsOf(same), ...carriers],
  };
  return { rank: first.section === 'drift' ? 4 : !isNew ? 0 : holders.some((holder) => !holder.isNew) ? 2.5 : 3, item };
}

function attachedTo({ byArn = [] }: Identity): string[] {
  return byArn.flatMap(({ arn, status }) => (status === 'attached' ? [arn] : []));
}

function identityKey(identity: Identity): string {
  const { kind, predicted, gained, address } = identity;
  return JSON.stringify([kind, predicted, attachedTo(identity), sharedRows({ gained, lost: [] }, address)]);
}

function identityNames(identities: Identity[]): string {
  const [kind, other] = new Set(identities.map((identity) => identity.kind));
  return other ? namesOf(identities, 'identities') : namesOf(identities, `${kind?.replace(/y$/, 'ie')}s`);
}

function identityItem(same: [Identity, ...Identity[]], ids: string[]): Item {
  const { gained } = rowsOfGroup(same.map(({ gained, address }) => ({ rows: { gained, lost: [] }, address })));
  const attached = attachedTo(same[0]).map((arn) => arn.slice(arn.lastIndexOf('/') + 1));
  const policies = `the ${verb(attached, 'policy', 'policies')} ${codes(attached)}`;
  const what = attached.length > 0 ? policies : gained.length > 0 ? grantsText(gained) : 'access';
  const clause = `${identityNames(same)} ${same[0].predicted ? 'probably ' : ''}${verb(same, 'gains', 'gain')} ${what}`;
  return { clause, ids: ids.length > 0 ? ids : same.flatMap(({ changeIds }) => changeIds) };
}

/** The most dangerous row, and how many more there are. */
function grantsText([row, ...others]: Permission[]): string {
  if (!row) return 'more';
  const list = (name: 'actions' | 'resources' | 'principals', items: string[]): string =>
    `${row.except?.includes(name) ? 'all except ' : ''}${codes(items, 2)}`;
  const parts = [
    row.actions.length > 0 &&
      list(
        'actions',
        row.actions.map(({ pattern }) => pattern),
      ),
    row.resources.length > 0 &&
      `on ${row.resources.every((each) => each === readable(UNKNOWN)) ? 'a resource that is not yet known' : list('resources', row.resources)}`,
    row.principals.length > 0 &&
      `to ${row.principals.includes('*') && !row.except?.includes('principals') ? 'anyone' : list('principals', row.principals)}`,
  ];
  const ends = Object.entries({ from: row.principals, to: row.resources }).filter(([, names]) => names.length > 0);
  const traffic = row.traffic && [row.traffic, parts[0], ...ends.map(([word, names]) => `${word} ${codes(names, 2)}`)];
  const condition = row.conditions.length > 0 ? `, under ${verb(row.conditions, 'a condition', 'conditions')}` : '';
  return (
    (traffic ?? parts).filter(Boolean).join(' ') +
    condition +
    (others.length > 0 ? `, and ${counted(others.length, row.traffic ? 'more rule' : 'more grant')}` : '')
  );
}
