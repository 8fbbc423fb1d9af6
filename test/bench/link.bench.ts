import { readFileSync } from 'node:fs';
import { packReview } from '../../src/core/report/link';
import { trimForSharing } from '../../src/core/review/share';
import { corpusReviews, SHARE_DEFAULTS } from '../support/changes';
import { reviewOf } from '../support/review';
import { largePlan } from './plans';

function charactersForTwenty(reviews) {
  const shared = reviews
    .map((review) => trimForSharing(review, SHARE_DEFAULTS))
    .filter(({ changes }) => changes.length >= 8);
  const total = (measure) => shared.reduce((sum, review) => sum + measure(review), 0);
  return Math.round((20 * total((review) => packReview(review).length)) / total(({ changes }) => changes.length));
}

/** The review's real changes, twenty to a link. */
function inTwenties(review) {
  const real = review.changes.filter(({ verdict }) => verdict === 'real');
  return Array.from({ length: Math.floor(real.length / 20) }, (_, index) => {
    const changes = real.slice(20 * index, 20 * index + 20);
    const involved = ({ changeIds }) => changes.some(({ id }) => changeIds.includes(id));
    return {
      ...review,
      changes,
      identities: review.identities.filter(involved),
      findings: review.findings.filter(involved),
    };
  });
}

export default async () => {
  const corpus = (await corpusReviews(({ inputs }) => inputs[0] === 'plan.json')).map(({ review }) => review);
  const large = await reviewOf({ name: 'plan.json', bytes: readFileSync(largePlan(1000)) });
  return [
    {
      name: 'link with twenty changes of the corpus',
      value: charactersForTwenty(corpus),
      unit: 'characters',
      atMost: 3000,
    },
    {
      name: 'link with twenty changes of the large plan',
      value: charactersForTwenty(inTwenties(large)),
      unit: 'characters',
    },
  ];
};
