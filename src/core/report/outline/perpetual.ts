/** The updates that come back after an apply, with the rules that would mute them. */
import { groupBy } from '../../base/collections';
import type { Review } from '../../model/review';
import { muteRulesText } from '../../view/mute-rules';
import { perpetualDiffsOf, type PerpetualDiff } from '../../view/perpetual';
import { inUnit, joined, prose, someOf, type Entry, type Part, type ReportOptions } from './blocks';

const MOST_RULES = 12;

export function perpetualPart(review: Review, options: ReportOptions): Part {
  const diffs = [...perpetualDiffsOf(review).values()];
  const entries = [...groupBy(diffs, ({ sentence }) => sentence)].map(([sentence, some]) =>
    entryOf(sentence, some, options),
  );
  return { title: 'May be perpetual diffs', count: diffs.length, entries };
}

function entryOf(sentence: string, diffs: PerpetualDiff[], options: ReportOptions): Entry {
  const names = diffs.map(({ change }) => joined(change.address, inUnit(change)));
  const rules = [...new Map(diffs.flatMap((diff) => diff.rules).map((rule) => [JSON.stringify(rule), rule])).values()];
  const shown = options.all ? rules : rules.slice(0, MOST_RULES);
  const more = shown.length < rules.length ? ` (--all shows all ${rules.length} rules)` : '';
  return {
    subject: someOf(names, options),
    details: [
      prose(sentence),
      prose(`It stays real until you mute it in .plansift.json, which also mutes later edits there${more}:`),
      { kind: 'code', language: 'json', text: muteRulesText(shown) },
    ],
  };
}
