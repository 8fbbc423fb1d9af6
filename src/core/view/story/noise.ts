/** What the rules set aside, and which of that is only a guess. */
import { listed } from '../../base/listed';
import type { Change, Review } from '../../model/review';
import { noiseByRule, noiseRulesOf } from '../summary';
import { counted } from '../wording';
import { idsOf, namesOf, verb } from './names';
import type { StoryLine } from './topic';

/** The noise that no other line accounts for: its commonest reasons, and the fix for the first. */
export function noiseLine({ rules }: Review, hidden: Change[]): StoryLine[] {
  const reasons = noiseByRule({ changes: hidden }).filter(({ rule }) => Object.hasOwn(rules, rule));
  // A rule that only accompanies others explains no change by itself.
  const [first] = reasons
    .filter(({ rule }) => hidden.some((change) => noiseRulesOf(change).every((own) => own === rule)))
    .concat(reasons);
  if (!first) return [];
  const titles = [first, ...reasons.filter((each) => each !== first)].map(({ rule, changes }) => {
    const title = `“${rules[rule]?.title}”`;
    return changes < hidden.length || reasons.length > 1 ? `${title} (${changes})` : title;
  });
  const likely = hidden.filter(({ verdict }) => verdict === 'likely-noise').length;
  const proof =
    likely === 0 ? '' : likely === hidden.length ? ' as likely noise' : `, ${likely} of them as likely noise`;
  const text = `${counted(hidden.length, 'change')} ${verb(hidden, 'is', 'are')} set aside${proof}: ${listed(titles)}. ${rules[first.rule]?.fix ?? ''}`;
  return [{ kind: 'noise', label: 'Noise', tone: 'quiet', text: text.trim(), ids: idsOf(hidden) }];
}

/** What the guesses rest on: each rule's assumption, once. */
export function assumptionsOf({ rules }: Review, guessed: Change[]): string[] {
  const ids = new Set(
    guessed.flatMap(({ attributes }) =>
      attributes.flatMap(({ verdict, rule }) => (verdict === 'likely-noise' && rule) || []),
    ),
  );
  return [...ids].flatMap(
    (id) => rules[id]?.assumption.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase()) || [],
  );
}

export function guessLine(review: Review, guessed: Change[]): StoryLine[] {
  if (guessed.length === 0) return [];
  const names = guessed.length <= 2 ? namesOf(guessed) : `${guessed.length} policies`;
  const [assumption] = assumptionsOf(review, guessed);
  const ending = assumption ? `, assuming that ${assumption}` : '.';
  const text = `${names} probably ${verb(guessed, 'stays', 'stay')} the same${ending}`;
  return [{ kind: 'guess', label: 'A guess', tone: 'warning', text, ids: idsOf(guessed) }];
}
