import { DECIMAL, scaled } from './amount';
import { isFreeText, spellAlike } from './fields';
import type { Rule } from './rule';

const DURATION_FIELD =
  /(^|_)(for|duration|timeout|ttl|interval|period|window|delay|retention|deadline|age|lifetime|time|wait|frequency|backoff|idle|cooldown|expiry|expiration|grain|live|after|before|latency|freshness|staleness|lookback|auto_close|validity)(_|$)/;
const NAMES_SOMETHING = /_(name|id)$/;
const SECOND = 10n ** 9n;
const NANOSECONDS = new Map([
  ['ns', 1n],
  ['us', 10n ** 3n],
  ['µs', 10n ** 3n],
  ['ms', 10n ** 6n],
  ['s', SECOND],
  ['m', 60n * SECOND],
  ['h', 3600n * SECOND],
  ['d', 86_400n * SECOND],
  ['w', 604_800n * SECOND],
]);
const TERM = new RegExp(`(${DECIMAL})(ns|us|µs|ms|s|m|h|d|w)`, 'gy');
const part = (unit: string): string => `(?:(${DECIMAL})${unit})?`;
const ISO_8601 = new RegExp(
  `^P(?=.)${['Y', 'M', 'W', 'D'].map(part).join('')}(?:T(?=.)${['H', 'M', 'S'].map(part).join('')})?$`,
);

function total(terms: [amount: string | undefined, unit: string][]): bigint {
  return terms.reduce((sum, [amount = '0', unit]) => sum + scaled(amount) * (NANOSECONDS.get(unit) ?? 0n), 0n);
}

function canonical(text: string): string | undefined {
  if (text.length > 64) return undefined;
  const iso = ISO_8601.exec(text);
  if (iso) {
    const [, years = '0', months = '0', ...fixed] = iso;
    // Years and months have no fixed length, so they never convert.
    return `P ${scaled(years)} ${scaled(months)} ${total(fixed.map((amount, index) => [amount, 'wdhms'.charAt(index)]))}`;
  }
  const terms = [...text.matchAll(TERM)];
  if (!text || terms.map(([term]) => term).join('') !== text) return undefined;
  return String(total(terms.map(([, amount, unit = '']) => [amount, unit])));
}

export const duration: Rule = {
  id: 'duration',
  title: 'Same duration, written differently',
  explanation: 'The two durations are exactly equal, as 60m and 1h0m0s or PT1M and P0DT0H1M0S are.',
  assumption: 'The service parses the duration, and a day has 24 hours.',
  fix: 'Write the duration as the service returns it.',
  covers(slot) {
    const isDuration = DURATION_FIELD.test(slot.name) && spellAlike(slot, canonical);
    return isDuration && !NAMES_SOMETHING.test(slot.name) && !isFreeText(slot) ? 'noise' : undefined;
  },
};
