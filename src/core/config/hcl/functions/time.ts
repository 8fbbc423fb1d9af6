import { fail, NUMBER, STRING, unknown } from '../values/value';
import { reading, text, type Functions } from './define';

const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|([-+])([01]\d|2[0-3]):([0-5]\d))$/;
const DURATION_PART = /(\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h)/g;
const NANOSECONDS: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 };

interface Time {
  /** The time on the wall, as if it were UTC. */
  wall: Date;
  nanoseconds: number;
  offsetMinutes: number;
  /** `Z` or `+01:00`. */
  zone: string;
}

function parseTime(timestamp: string): Time {
  const [, written = '', fraction = '', zone = '', sign, hours = 0, minutes = 0] = TIMESTAMP.exec(timestamp) ?? [];
  const wall = new Date(`${written}Z`);
  if (!zone || wall.toJSON()?.startsWith(written) !== true) fail('a timestamp is not valid');
  const offsetMinutes = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return {
    wall,
    nanoseconds: Number(fraction.slice(0, 9).padEnd(9, '0')),
    offsetMinutes,
    zone: offsetMinutes ? zone : 'Z',
  };
}

function add(timestamp: string, duration: string): string {
  const { wall, nanoseconds, zone } = parseTime(timestamp);
  const unsigned = duration.replace(/^[-+]/, '');
  if (unsigned !== '0' && (unsigned === '' || unsigned.replace(DURATION_PART, '') !== ''))
    fail('the duration is not valid');
  const length = [...unsigned.matchAll(DURATION_PART)].reduce(
    (sum, [, count, unit]) => sum + Number(count) * (NANOSECONDS[unit as string] as number),
    0,
  );
  if (length >= 2 ** 63) fail('the duration is too long');
  const seconds = Math.floor((nanoseconds + (duration.startsWith('-') ? -length : length)) / 1e9);
  return new Date(wall.getTime() + seconds * 1000).toISOString().replace('.000Z', zone);
}

function compare(first: string, second: string): number {
  const [a, b] = [parseTime(first), parseTime(second)];
  const instant = ({ wall, offsetMinutes }: Time): number => wall.getTime() - offsetMinutes * 60_000;
  return Math.sign(instant(a) - instant(b) || a.nanoseconds - b.nanoseconds);
}

function formatDate(layout: string, timestamp: string): string {
  const { wall, zone } = parseTime(timestamp);
  const name = (options: Intl.DateTimeFormatOptions): string =>
    wall.toLocaleString('en-US', { ...options, timeZone: 'UTC' });
  const hour = wall.getUTCHours();
  const numbers: Record<string, number> = {
    M: wall.getUTCMonth() + 1,
    D: wall.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: wall.getUTCMinutes(),
    s: wall.getUTCSeconds(),
  };
  const offset = zone === 'Z' ? '+00:00' : zone;
  const year = wall.toISOString().slice(0, 4);
  const words: Record<string, () => string> = {
    YY: () => year.slice(2),
    YYYY: () => year,
    MMM: () => name({ month: 'short' }),
    MMMM: () => name({ month: 'long' }),
    EEE: () => name({ weekday: 'short' }),
    EEEE: () => name({ weekday: 'long' }),
    AA: () => (hour < 12 ? 'AM' : 'PM'),
    aa: () => (hour < 12 ? 'am' : 'pm'),
    Z: () => zone,
    ZZZ: () => (zone === 'Z' ? 'UTC' : offset.replace(':', '')),
    ZZZZ: () => offset.replace(':', ''),
    ZZZZZ: () => offset,
  };
  return layout.replace(/''|'((?:[^']|'')*)'|'|([a-zA-Z])\2*/g, (token, literal?: string, letter = '') => {
    if (token === "''") return "'";
    if (literal !== undefined) return literal.replaceAll("''", "'");
    const value = numbers[letter];
    if (value !== undefined && token.length <= 2) return String(value).padStart(token.length, '0');
    return words[token]?.() ?? fail('the layout is not valid');
  });
}

export const TIME_FUNCTIONS: Functions = {
  formatdate: reading([text, text], formatDate, STRING),
  plantimestamp: reading(
    [],
    ({ planTimestamp }) => planTimestamp ?? unknown('the plan does not say when it was made', STRING),
  ),
  timeadd: reading([text, text], add, STRING),
  timecmp: reading([text, text], compare, NUMBER),
};
