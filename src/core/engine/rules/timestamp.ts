import type { Slot } from '../diff/slot';
import { isFreeText, spellAlike } from './fields';
import type { Rule } from './rule';

const TIME_FIELD =
  /(^|_)(time|timestamp|datetime|date|at|on|start|starts|end|ends|expiry|expires|expiration|before|after|until|from|deadline)(_|$)/;
const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)$/;

/** The fraction stays text, since a Date holds only milliseconds. */
function instantOf(text: string): string | undefined {
  const [, clock, fraction = '', offset] = RFC_3339.exec(text) ?? [];
  const time = Date.parse(`${clock}${offset}`);
  return Number.isNaN(time) ? undefined : `${time} ${fraction.padEnd(9, '0')}`;
}

function isSameZone(slot: Slot): boolean {
  return /time_?zone$/.test(slot.name) && spellAlike(slot, (text) => text.replace(/^Etc\/(?=UTC$)/, ''));
}

export const timestamp: Rule = {
  id: 'timestamp',
  title: 'Same time, written differently',
  explanation: 'Both values name the same instant, as 12:00:00Z and 14:00:00.000+02:00 do, or both name UTC.',
  assumption: 'The service keeps the instant, and takes no time zone from the way it is written.',
  fix: 'Write the time as the service returns it, which is usually in UTC.',
  covers(slot) {
    const isSame = (TIME_FIELD.test(slot.name) && spellAlike(slot, instantOf)) || isSameZone(slot);
    return isSame && !isFreeText(slot) ? 'likely-noise' : undefined;
  },
};
