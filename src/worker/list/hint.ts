import type { Change, Review } from '../../core/review/types';
import { matters, noiseRulesOf } from '../../core/view/summary';
import { pathText } from '../../core/view/wording';

const MOST_NAMES = 3;

/** What a change does, or why it does not matter, in a few words for its row. */
export function hintOf(change: Change, rules: Review['rules']): string {
  const { section, action, previousAddress } = change;
  const kind = section === 'plan' ? action === 'update' || action : section;
  const parts = [
    kind !== true && kind,
    section !== 'plan' && action !== 'update' && action,
    previousAddress && `from ${previousAddress}`,
    matters(change) || change.verdict === 'muted' ? namesOf(change) : reasonsOf(change, rules),
  ];
  return parts.filter(Boolean).join(' · ') || action;
}

/** The attributes that give the change its verdict. A policy or a list goes by its own name, a tag by its key too. */
function namesOf({ attributes, verdict, policies }: Change): string {
  const names = new Set<string>();
  for (const { path, verdict: own } of attributes) {
    if (own !== verdict || path.length === 0) continue;
    const isKey = path.length === 2 && typeof path[1] === 'string' && !policies?.length;
    names.add(pathText(path.slice(0, isKey ? 2 : 1)));
  }
  const more = names.size - MOST_NAMES;
  return [...names].slice(0, MOST_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function reasonsOf(change: Change, rules: Review['rules']): string {
  return noiseRulesOf(change)
    .map((rule) => rules[rule]?.title ?? rule)
    .join(', ');
}
