import { DECIMAL, scaled } from './amount';
import { isFreeText, spellAlike } from './fields';
import type { Rule } from './rule';

/** Only amounts: as versions, 1.1 and 1.10 differ. */
const AMOUNT_FIELD =
  /(^|_)(thresholds?|critical|warning|v?cpus?|memory|weight|rate|ratio|percent|percentage|price|amount|limit|size|count|capacity)(_recovery)?$/;
const NUMBER = new RegExp(`^(-?)(?!0\\d)(${DECIMAL})(?:[eE]\\+?(\\d{1,2}))?$`);

function amountOf(text: string): string | undefined {
  const [, sign, digits, exponent = '0'] = NUMBER.exec(text) ?? [];
  return digits === undefined ? undefined : `${sign}${scaled(digits) * 10n ** BigInt(exponent)}`;
}

export const numberSpelling: Rule = {
  id: 'number-spelling',
  title: 'Same number, written differently',
  explanation: 'The provider keeps an amount as a string, and both strings are the same number, as "2" and "2.00" are.',
  assumption: 'The service reads the string as a number. Versions and ids are never covered.',
  fix: 'Write the number as the service returns it, in quotes.',
  covers: (slot) =>
    AMOUNT_FIELD.test(slot.name) && spellAlike(slot, amountOf) && !isFreeText(slot) ? 'likely-noise' : undefined,
};
