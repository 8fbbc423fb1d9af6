/** Puts what a policy grants, or an identity gains, into a sentence. */
import { flatMapped } from '../../base/collections';
import { readable, UNKNOWN } from '../../base/json/placeholder';
import type { Identity, Permission } from '../../model/access';
import type { Change } from '../../model/review';
import { widens } from '../danger';
import { spellLine } from '../draw/spell';
import { rowsOfGroup, sharedRows, type Rows } from '../gains';
import { counted } from '../wording';
import { codes, idsOf, namesOf, verb } from './names';
import type { Item } from './topic';

export const MAY_WIDEN = 'Access may widen';
const LONGEST_CONDITION = 70;

export function gainsOf({ policies = [] }: Change): Permission[] {
  return flatMapped(policies, ({ gained }) => gained);
}

function rowsOf(change: Change): Rows {
  return { gained: gainsOf(change), lost: [] };
}

function certaintyOf({ action, access, policies = [] }: Change): 'may' | 'probably' | 'surely' {
  const gaining = policies.filter(({ gained }) => gained.length > 0);
  if (action !== 'create' && !widens(access) && !gaining.some((policy) => widens(policy.access))) return 'may';
  return gaining.some(({ predicted }) => predicted) ? 'probably' : 'surely';
}

/** Equal for the changes that one sentence can tell of. */
export function grantKey(change: Change): string {
  const { section, action, verdict, address } = change;
  return JSON.stringify([section, action, verdict, certaintyOf(change), sharedRows(rowsOf(change), address)]);
}

export function grantItem(same: [Change, ...Change[]], holders: Identity[], attachmentIds: string[]): Item {
  const [first] = same;
  const { gained } = rowsOfGroup(same.map((change) => ({ rows: rowsOf(change), address: change.address })));
  const lead = first.section === 'drift' ? 'Outside Terraform, ' : first.action === 'create' ? 'The new ' : '';
  const start = `${lead}${namesOf(same)}${first.verdict === 'muted' ? ', though muted,' : ''} ${verbsOf(same, gained)}`;
  const named = new Set([...same.map(({ address }) => address), ...gained.flatMap(({ principals }) => principals)]);
  const reached = holders.filter(({ domain, address }) => !domain || !named.has(address));
  // That a role's inline policy reaches the role goes without saying.
  const isNews = reached.length > same.length || attachmentIds.length > 0 || reached.some(({ domain }) => domain);
  return {
    ...(certaintyOf(first) === 'may' && { label: MAY_WIDEN }),
    clause: `${start} ${rowsText(gained)}`,
    brief: `${start} ${rowsText(gained, true)}`,
    more: [
      ...marksExplained(gained),
      ...(isNews && reached.length > 0 ? [`That reaches ${identityNames(reached)}.`] : []),
    ].join(' '),
    ids: [...idsOf(same), ...attachmentIds],
  };
}

function marksExplained([row]: Permission[]): string[] {
  const used = ['name', 'key'].filter((part) => row?.resources.some((each) => each.includes(`<${part}>`)));
  return used.map((part) => `\`<${part}>\` is each one's own ${part}.`);
}

/** `now allows`, `probably admit`, `may no longer deny` */
function verbsOf(same: [Change, ...Change[]], [row]: Permission[]): string {
  const [first] = same;
  const certainty = certaintyOf(first);
  const allow = row?.traffic ? 'admit' : first.policies?.some(({ kind }) => kind === 'roles') ? 'grant' : 'allow';
  const now = first.action === 'create' || certainty === 'probably' ? '' : 'now ';
  const [one, many] =
    row?.effect === 'Deny' ? ['no longer denies', 'no longer deny'] : [`${now}${allow}s`, now + allow];
  return certainty === 'may' ? `may ${many}` : `${certainty === 'probably' ? 'probably ' : ''}${verb(same, one, many)}`;
}

export function attachedTo({ byArn = [] }: Identity): string[] {
  return byArn.flatMap(({ arn, status }) => (status === 'attached' ? [arn] : []));
}

export function identityKey(identity: Identity): string {
  const { kind, predicted, gained, address } = identity;
  return JSON.stringify([kind, predicted, attachedTo(identity), sharedRows({ gained, lost: [] }, address)]);
}

function identityNames(identities: Identity[]): string {
  const [kind = '', other] = new Set(identities.map((identity) => identity.kind));
  return namesOf(identities, other ? 'identities' : `${kind.replace(/y$/, 'ie')}s`);
}

export function identityItem(same: [Identity, ...Identity[]], ids: string[]): Item {
  const { gained } = rowsOfGroup(same.map(({ gained, address }) => ({ rows: { gained, lost: [] }, address })));
  const attached = attachedTo(same[0]).map((arn) => arn.slice(arn.lastIndexOf('/') + 1));
  const policies = `the ${verb(attached, 'policy', 'policies')} ${codes(attached)}`;
  const what = attached.length > 0 ? policies : gained.length > 0 ? rowsText(gained) : 'access';
  const clause = `${identityNames(same)} ${same[0].predicted ? 'probably ' : ''}${verb(same, 'gains', 'gain')} ${what}`;
  return { clause, ids: ids.length > 0 ? ids : same.flatMap(({ changeIds }) => changeIds) };
}

/** The most dangerous row, and how many more there are. A `brief` one names no resource but `*`. */
function rowsText([row, ...others]: Permission[], brief = false): string {
  if (!row) return 'more';
  const rest = others.length > 0 ? `, and ${counted(others.length, row.traffic ? 'more rule' : 'more grant')}` : '';
  return (row.traffic ? trafficText(row) : grantText(row, brief)) + conditionText(row) + rest;
}

function listText({ except }: Permission, name: 'actions' | 'resources' | 'principals', items: string[]): string {
  return `${except?.includes(name) ? 'all except ' : ''}${codes(items, 2)}`;
}

function actionsText(row: Permission): string {
  return listText(
    row,
    'actions',
    row.actions.map(({ pattern }) => pattern),
  );
}

function trafficText(row: Permission): string {
  const ends = Object.entries({ from: row.principals, to: row.resources }).filter(([, names]) => names.length > 0);
  return [row.traffic, actionsText(row), ...ends.map(([word, names]) => `${word} ${codes(names, 2)}`)]
    .filter(Boolean)
    .join(' ');
}

function grantText(row: Permission, brief: boolean): string {
  const { actions, resources, principals, except } = row;
  const isKnown = resources.some((each) => each !== readable(UNKNOWN));
  const namesResources = isKnown && (!brief || actions.length === 0 || resources.includes('*'));
  const isAnyone = principals.includes('*') && !except?.includes('principals');
  const parts = [
    actionsText(row),
    namesResources && `on ${listText(row, 'resources', resources)}`,
    principals.length > 0 && `to ${isAnyone ? 'anyone' : listText(row, 'principals', principals)}`,
  ];
  return parts.filter(Boolean).join(' ');
}

function conditionText({ conditions }: Permission): string {
  const [only, second] = conditions;
  if (only === undefined) return '';
  if (second === undefined && only.length <= LONGEST_CONDITION && !only.includes('`')) return `, if ${spellLine(only)}`;
  return `, under ${verb(conditions, 'a condition', 'conditions')}`;
}
