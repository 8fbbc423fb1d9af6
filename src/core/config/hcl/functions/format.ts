import { holdsUnknown, UNKNOWN } from '../../../base/json/placeholder';
import { operand } from '../operators';
import type { Environment } from '../scope';
import { quoteJson, toJsonText } from '../values/json';
import { toBigInt, type Exact } from '../values/number';
import { BOOL, CHARACTERS_PER_STEP, fail, isSequence, knownText, NUMBER, STRING, type HclValue } from '../values/value';
import { decimal, nullable, reading, rest, text, writing, type Functions } from './define';
import { graphemesOf } from './strings';

const VERB = /%(?:%|([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;
const BASES: Record<string, [radix: number, prefix: string]> = {
  b: [2, '0b'],
  o: [8, '0'],
  d: [10, ''],
  x: [16, '0x'],
  X: [16, '0X'],
};

interface Verb {
  flags: string;
  width: number;
  precision: number | undefined;
  letter: string;
}

function format(template: string, args: HclValue[], { budget }: Environment): string {
  if (holdsUnknown(template)) return UNKNOWN;
  let next = 0;
  let used = 0;
  const result = template.replace(
    VERB,
    (whole, flags = '', width = '0', precision?: string, position?: string, letter?: string) => {
      if (letter === undefined) return whole === '%%' ? '%' : fail('a verb is not valid');
      if (position) next = Number(position) - 1;
      const value = args[next++] ?? fail('there are too few arguments');
      used = Math.max(used, next);
      const verb = {
        flags,
        width: Number(width),
        precision: precision === undefined ? undefined : Number(precision),
        letter,
      };
      budget.spend((verb.width + (verb.precision ?? 0)) / CHARACTERS_PER_STEP);
      const written = formatValue(value, verb);
      budget.spend(written.length / CHARACTERS_PER_STEP);
      return written;
    },
  );
  return used < args.length ? fail('there are too many arguments') : result;
}

function formatValue(value: HclValue, verb: Verb): string {
  const { letter, flags, precision } = verb;
  if (value.kind === 'unknown') return /[sv]/.test(letter) && !flags && !precision ? knownText(value) : UNKNOWN;
  if (letter === 'v') {
    if (flags.includes('#') || (value.kind !== 'string' && value.kind !== 'number'))
      return pad(toJsonText(value), verb);
    return pad(
      value.kind === 'string' ? value.value : (value.value.lt(0) ? '-' : '') + compact(value.value.abs()),
      verb,
    );
  }
  if (letter === 't') return toJsonText(operand(value, BOOL));
  if (letter === 's' || letter === 'q') {
    const whole = knownText(operand(value, STRING));
    const cut = precision ? graphemesOf(whole).slice(0, precision).join('') : whole;
    return pad(letter === 'q' ? quoteJson(cut) : cut, verb);
  }
  return formatNumber(decimal.read(operand(value, NUMBER)), verb);
}

function formatNumber(value: Exact, verb: Verb): string {
  const { letter, flags, precision, width } = verb;
  let sign = value.lt(0) ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const size = value.abs();
  const base = BASES[letter];
  let digits: string;
  if (base) {
    if (!size.isInteger()) fail('a number is not whole');
    if (precision === 0 && size.isZero()) return '';
    digits = toBigInt(size)
      .toString(base[0])
      .padStart(precision ?? 0, '0');
    if (flags.includes('#')) sign += base[1];
  } else if (letter === 'f') digits = size.toFixed(precision ?? 6);
  else if (/e/i.test(letter)) digits = exponential(size, precision ?? 6);
  else digits = /g/i.test(letter) ? compact(size, precision) : fail('a verb is not valid');
  if (/[XEG]/.test(letter)) digits = digits.toUpperCase();
  const padsWithZeros = flags.includes('0') && (base ? precision === undefined && !flags.includes('-') : true);
  if (padsWithZeros) return sign + digits.padStart(width - sign.length, '0');
  return flags.includes('-') ? (sign + digits).padEnd(width) : (sign + digits).padStart(width);
}

function exponential(size: Exact, decimals?: number): string {
  return size.toExponential(decimals).replace(/(?<=e[-+])\d$/, '0$&');
}

/** Go's `%g`. */
function compact(size: Exact, precision?: number): string {
  const digits = precision === undefined ? undefined : Math.max(precision, 1);
  const rounded = digits ? size.toSD(digits) : size;
  return rounded.e < -4 || rounded.e >= (digits ?? 6) ? exponential(rounded) : rounded.toFixed();
}

function pad(value: string, { flags, width }: Verb): string {
  if (width === 0) return value;
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(0, width - graphemesOf(value).length));
  return flags.includes('-') ? value + padding : padding + value;
}

export const FORMAT_FUNCTIONS: Functions = {
  format: writing([text, rest(nullable)], format),
  formatlist: reading([text, rest(nullable)], (template, args, environment) => {
    const [length = 1, ...others] = new Set(args.filter(isSequence).map(({ items }) => items.length));
    if (others.length > 0) fail('the lists differ in length');
    return Array.from({ length }, (_, at) => {
      environment.budget.spend(1 + template.length / CHARACTERS_PER_STEP);
      return format(
        template,
        args.map((arg) => (isSequence(arg) ? (arg.items[at] as HclValue) : arg)),
        environment,
      );
    });
  }),
};
