/** Notices, findings and advice. */
import type { Notice, Review } from '../../model/review';
import { sharedSentences } from '../../view/origin';
import { foldFindings, isGrave, type FoldedFinding } from '../../view/summary';
import { counted, NO_MARKS_WARNING } from '../../view/wording';
import { fixBlocks, inUnit, joined, prose, someOf, type Entry, type Part, type ReportOptions } from './blocks';

/** Of equal findings, so many are told in full. The rest are named. */
const TOLD_IN_FULL = 3;
const MOST_IN_SIGHT = 3;

/** The first few grave notices stand above the story, and the first few others below it. Terraform's warnings can wait. */
export function noticesOf(review: Review, options: ReportOptions): { alerts: Entry[]; notices: Entry[]; others: Part } {
  const all = [...review.notices, ...noticesOnOrigin(review)];
  const grave = all.filter(isGrave);
  const plain = all.filter((notice) => !isGrave(notice) && notice.id !== 'warning');
  const rest = [
    ...grave.slice(MOST_IN_SIGHT),
    ...plain.slice(MOST_IN_SIGHT),
    ...all.filter(({ id }) => id === 'warning'),
  ];
  const entriesOf = (notices: Notice[]): Entry[] => notices.map((notice) => noticeEntry(notice, options));
  return {
    alerts: entriesOf(grave.slice(0, MOST_IN_SIGHT)),
    notices: entriesOf(plain.slice(0, MOST_IN_SIGHT)),
    others: {
      title: rest.length < all.length ? 'More notices' : 'Notices',
      count: rest.length,
      entries: entriesOf(rest),
    },
  };
}

function noticeEntry(notice: Notice, options: ReportOptions): Entry {
  const { id, message, count = 1, addresses = [] } = notice;
  return {
    label: id,
    tone: isGrave(notice) ? 'danger' : 'warning',
    text: joined(inUnit(notice), message, id === 'warning' && count > 1 && `${count} times`),
    details: addresses.length > 0 ? [prose(someOf(addresses, options), 'quiet')] : [],
  };
}

function noticesOnOrigin({ sources, shared }: Review): Notice[] {
  const notices = sources.some(({ kind }) => kind === 'text') ? [{ id: 'plan-text', message: NO_MARKS_WARNING }] : [];
  return shared ? [...notices, { id: 'shared', message: sharedSentences(shared) }] : notices;
}

/** It does not repeat the sentences of the `story`. */
export function findingPart({ findings }: Review, options: ReportOptions, story: string): Part {
  const grave = findings.filter(({ severity }) => severity !== 'advice');
  const entries = foldFindings(grave).map((fold) => findingEntry(fold, options, TOLD_IN_FULL, story));
  return { title: 'Findings', count: grave.length, entries };
}

export function advicePart({ findings }: Review, options: ReportOptions): Part {
  const advice = options.advice === false ? [] : findings.filter(({ severity }) => severity === 'advice');
  const entries = foldFindings(advice).map((fold) => {
    const entry = findingEntry(fold, options, 0);
    const text = joined(entry.text, '`plansift migrate` writes the replacement', '`--no-advice` hides this');
    return { ...entry, text, details: options.all ? entry.details : [] };
  });
  return { title: 'Advice', entries };
}

function findingEntry(
  { id, title, severity, findings }: FoldedFinding,
  options: ReportOptions,
  inFull: number,
  story = '',
): Entry {
  const told = options.all ? findings : findings.slice(0, inFull);
  const rest = findings.slice(told.length).map(({ address }) => address);
  const details = told.flatMap(({ address, unit, message, fix }, index) => {
    const next = told[index + 1]?.fix;
    const place = joined(!message.includes(address) && address, inUnit({ unit }));
    const sharesFix = next?.text === fix.text && next.code === fix.code;
    const fixing = sharesFix ? [] : fixBlocks(fix).slice(story.includes(fix.text.replace(/:$/, '')) ? 1 : 0);
    return story.includes(message) ? fixing : [prose(place ? `${place}: ${message}` : message), ...fixing];
  });
  if (rest.length > 0) details.push(prose(`Also: ${someOf(rest, options)}`));
  const text = joined(
    title,
    id,
    findings.length > 1 ? counted(findings.length, 'resource') : details.length === 0 && findings[0]?.address,
  );
  return {
    label: severity,
    tone: severity === 'advice' ? 'quiet' : severity === 'medium' ? 'warning' : 'danger',
    text,
    details,
  };
}
