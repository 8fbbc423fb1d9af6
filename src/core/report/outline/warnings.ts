/** Notices, findings and advice. */
import type { Notice, Review } from '../../model/review';
import { sharedSentences } from '../../view/origin';
import { foldFindings, isGrave, type FoldedFinding } from '../../view/summary';
import { counted, NO_MARKS_WARNING } from '../../view/wording';
import { fixBlocks, inUnit, joined, prose, someOf, type Entry, type Part, type ReportOptions } from './blocks';

/** Of equal findings, so many are told in full. The rest are named. */
const TOLD_IN_FULL = 3;

export function noticePart(review: Review, options: ReportOptions): Part {
  // A flood of warnings must not push "planning failed" out of a shortened report.
  const warnings = review.notices.filter(({ id }) => id === 'warning');
  const others = review.notices.filter(({ id }) => id !== 'warning');
  const notices = [...others, ...noticesOnOrigin(review), ...warnings];
  return { title: 'Notices', entries: notices.map((notice) => noticeEntry(notice, options)) };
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

export function findingPart({ findings }: Review, options: ReportOptions): Part {
  const grave = findings.filter(({ severity }) => severity !== 'advice');
  const entries = foldFindings(grave).map((fold) => findingEntry(fold, options, TOLD_IN_FULL));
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

function findingEntry({ id, title, severity, findings }: FoldedFinding, options: ReportOptions, inFull: number): Entry {
  const told = options.all ? findings : findings.slice(0, inFull);
  const rest = findings.slice(told.length).map(({ address }) => address);
  const details = told.flatMap(({ address, unit, message, fix }, index) => {
    const next = told[index + 1]?.fix;
    const place = joined(!message.includes(address) && address, inUnit({ unit }));
    const sharesFix = next?.text === fix.text && next.code === fix.code;
    return [prose(place ? `${place}: ${message}` : message), ...(sharesFix ? [] : fixBlocks(fix))];
  });
  if (rest.length > 0) details.push(prose(`Also: ${someOf(rest, options)}`));
  const text = joined(title, id, findings.length > 1 && counted(findings.length, 'resource'));
  return {
    label: severity,
    tone: severity === 'advice' ? 'quiet' : severity === 'medium' ? 'warning' : 'danger',
    text,
    details,
  };
}
