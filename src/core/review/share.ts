/** Makes a Review fit to give to someone else, and records what was left out. */
import { groupBy } from '../base/collections';
import type { Finding } from '../model/finding';
import type { Identity } from '../model/access';
import { counted } from '../base/words';
import { selectorKeysOf } from './mute-attribute';
import { withAccountsReplaced } from './replace-accounts';
import { withoutUnchanged } from './trim-tree';
import type { Change, Notice, Review, Shared } from '../model/review';
import { differencesOf } from '../model/verdict';

type Note = NonNullable<Shared['notes']>[number];

export interface ShareOptions {
  /** Whether to keep the changes that are `noise`. Likely noise, muted changes and those with a note always stay. */
  noise: boolean;
  unchangedAttributes: boolean;
  replaceAccounts: boolean;
  /** The ids of changes that the sender holds back. */
  without: string[];
  notes?: Note[];
  notesLeftOut?: boolean;
}

/** What the sender holds back, which no other part of the review may then give away. */
interface Withheld {
  ids: Set<string>;
  addresses: Set<string>;
}

export function trimForSharing(review: Review, options: ShareOptions): Review {
  const ids = new Set(options.without);
  const noted = new Set(notesOffered(review, options).map(({ changeId }) => changeId));
  const isKept = ({ id, verdict }: Pick<Change, 'id' | 'verdict'>): boolean =>
    !ids.has(id) && (options.noise || verdict !== 'noise' || noted.has(id));
  const kept = review.changes.filter(isKept);
  const keptIds = new Set(kept.map(({ id }) => id));
  const addresses = new Set(review.changes.filter(({ id }) => ids.has(id)).map(({ address }) => address));
  for (const { address } of kept) addresses.delete(address);
  const withheld = { ids, addresses };

  const mutedBy = (review.mutes ?? []).flatMap(({ attribute }) => selectorKeysOf(attribute));
  const changes = kept.map((change) => ({
    ...trimChange(change, keptIds, withheld, options.unchangedAttributes),
    tree: options.unchangedAttributes ? change.tree : withoutUnchanged(change.tree, mutedBy),
  }));
  const findings = review.findings.flatMap((finding) => trimFinding(finding, keptIds, withheld));
  const trimmed: Review = {
    ...review,
    notices: [
      ...review.notices.map((notice) => trimNotice(notice, withheld)),
      ...noticeOfFindings(review.findings.length - findings.length),
    ],
    changes,
    identities: review.identities.flatMap((identity) => trimIdentity(identity, keptIds, withheld)),
    findings,
    rules: rulesNamedBy(changes, review.rules),
    ...(review.since && { since: { gone: review.since.gone.filter(isKept) } }),
    shared: recordOf(review, keptIds, options),
  };
  // They name resources that may be held back, and only a gate reads them.
  delete trimmed.uncertainties;
  return options.replaceAccounts ? withAccountsReplaced(trimmed) : trimmed;
}

/** A review that is passed on again keeps what the first sender left out on record. */
function recordOf({ changes, shared }: Review, keptIds: Set<string>, options: ShareOptions): Shared {
  const leftOut = { ...shared?.leftOut };
  for (const { id, verdict } of changes) if (!keptIds.has(id)) leftOut[verdict] = (leftOut[verdict] ?? 0) + 1;
  const offered = notesOffered({ shared }, options);
  const notes = offered.filter(({ changeId }) => keptIds.has(changeId));
  return {
    leftOut,
    unchangedAttributes: options.unchangedAttributes && (shared?.unchangedAttributes ?? true),
    accountsReplaced: shared?.accountsReplaced ?? false,
    notesLeftOut: Boolean(options.notesLeftOut || shared?.notesLeftOut) || notes.length < offered.length,
    ...(notes.length > 0 && { notes }),
  };
}

function notesOffered({ shared }: Pick<Review, 'shared'>, options: ShareOptions): Note[] {
  return options.notesLeftOut ? [] : joinedNotes([...(shared?.notes ?? []), ...(options.notes ?? [])]);
}

/** A change shows one note, so a second sender's goes below the first's. */
function joinedNotes(notes: Note[]): Note[] {
  return [...groupBy(notes, ({ changeId }) => changeId)].map(([changeId, own]) => ({
    changeId,
    text: own.map(({ text }) => text).join('\n'),
  }));
}

function trimChange(change: Change, keptIds: Set<string>, withheld: Withheld, unchangedAttributes: boolean): Change {
  const { cause, fate, rename, references, ...trimmed } = change;
  const kept = (id: string): boolean => keptIds.has(id);
  const tellsCause = cause && ![...cause.rootIds, ...cause.parentIds].some((id) => withheld.ids.has(id));
  return {
    ...trimmed,
    causes: change.causes.filter((address) => !withheld.addresses.has(address)),
    ...(change.remarks && { remarks: change.remarks.filter((remark) => !mentions(remark, withheld)) }),
    ...(tellsCause && { cause: { ...cause, rootIds: cause.rootIds.filter(kept), parentIds: parentsOf(cause, kept) } }),
    ...(fate && { fate: fate.changeId === undefined || kept(fate.changeId) ? fate : { outcome: fate.outcome } }),
    ...(rename && kept(rename.changeId) && { rename }),
    // Only a later revision is compared with them, and that needs the whole tree.
    ...(references && unchangedAttributes && withheld.ids.size === 0 && { references }),
  };
}

/** Where the deferred read between them is left out as noise, the root cause becomes the direct parent. */
function parentsOf({ parentIds, rootIds }: NonNullable<Change['cause']>, kept: (id: string) => boolean): string[] {
  return parentIds.every(kept) ? parentIds : [...new Set([...parentIds, ...rootIds])].filter(kept);
}

function mentions(text: string, { addresses }: Withheld): boolean {
  for (const address of addresses) if (text.includes(address)) return true;
  return false;
}

/** A finding's message tells of each change that it involves, so it goes when any of them is held back. */
function trimFinding(finding: Finding, keptIds: Set<string>, withheld: Withheld): Finding[] {
  if (withheld.addresses.has(finding.address) || finding.changeIds.some((id) => withheld.ids.has(id))) return [];
  return [{ ...finding, changeIds: finding.changeIds.filter((id) => keptIds.has(id)) }];
}

function noticeOfFindings(leftOut: number): Notice[] {
  if (leftOut === 0) return [];
  return [
    { id: 'left-out', message: `The sender left out ${counted(leftOut, 'finding')}, along with the changes involved.` },
  ];
}

function trimIdentity(identity: Identity, keptIds: Set<string>, withheld: Withheld): Identity[] {
  const changeIds = identity.changeIds.filter((id) => keptIds.has(id));
  if (withheld.addresses.has(identity.address) || (changeIds.length === 0 && identity.changeIds.length > 0)) return [];
  if (!identity.changeIds.some((id) => withheld.ids.has(id))) return [{ ...identity, changeIds }];
  // The rows are the joint effect of all its changes: they would show what was held back.
  const { drift } = identity;
  const direction = {
    ...identity,
    changeIds,
    gained: [],
    lost: [],
    ...(drift && { drift: { ...drift, gained: [], lost: [] } }),
  };
  delete direction.byArn;
  return [direction];
}

function trimNotice(notice: Notice, withheld: Withheld): Notice {
  const message = [...withheld.addresses].reduce(
    (text, address) => text.replaceAll(address, '(left out)'),
    notice.message,
  );
  const addresses = notice.addresses?.filter((address) => !withheld.addresses.has(address));
  return { ...notice, message, ...(addresses && { addresses }) };
}

function rulesNamedBy(changes: Change[], rules: Review['rules']): Review['rules'] {
  const named = new Set(
    changes.flatMap(({ floor, tree }) => [floor.rule, ...differencesOf(tree).map(({ node }) => node.rule)]),
  );
  return Object.fromEntries(Object.entries(rules).filter(([id]) => named.has(id)));
}
