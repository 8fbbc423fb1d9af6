/** Turns the warnings of plan text or the stream into notices, one for all that are equal. */
import type { Notice } from '../model/review';
import { checksFailed, incomplete, TARGETED } from './notices';

export interface Warning {
  summary: string;
  detail: string;
  address?: string;
  /** Terraform's own output folds warnings too: "and 5 more similar warnings elsewhere". */
  count: number;
}

const MAX_WORDS_LENGTH = 600;

export function warningNotices(warnings: Warning[]): Notice[] {
  const groups = new Map<string, { count: number; addresses: Set<string> }>();
  for (const warning of warnings) {
    const words = wordsOf(warning);
    const group = groups.get(words) ?? { count: 0, addresses: new Set() };
    groups.set(words, group);
    group.count += warning.count;
    if (warning.address) group.addresses.add(warning.address);
  }
  return Array.from(groups, ([message, { count, addresses }]) => {
    if (message.startsWith('Resource targeting is in effect')) return incomplete(TARGETED);
    if (/^(?:Check block assertion|.* (?:pre|post)condition) failed/.test(message))
      return checksFailed([...addresses], count);
    return { id: 'warning', message, count, addresses: [...addresses] };
  });
}

/** A detail may quote a secret. That of a deprecation does not, and is the only place that says what is deprecated. */
function wordsOf({ summary, detail }: Warning): string {
  const words = detail && /deprecat/i.test(summary) ? `${summary}: ${detail}` : summary;
  return words.slice(0, MAX_WORDS_LENGTH).replace(/\s+/g, ' ').trim();
}
