import { exactNumber } from './placeholder';

const LITERAL = /^(-?)(\d+)(?:\.(\d+))?(?:[eE]([-+]?\d+))?$/;

/** Terraform writes numbers in full. So do we, unless that takes more zeros than this. */
const MAX_PADDING = 40;

/** A number literal's value: a double where that loses nothing, else a placeholder. Equal numbers come out equal. */
export function numberFrom(literal: string): number | string {
  const digits = canonical(literal);
  return String(Number(digits)) === digits ? Number(digits) : exactNumber(digits);
}

function canonical(literal: string): string {
  const [, sign = '', whole = '', fraction = '', exponent = '0'] = LITERAL.exec(literal) ?? [];
  const padded = whole + fraction;
  const first = padded.search(/[1-9]/);
  if (first < 0) return '0';
  if (!Number.isSafeInteger(Number(exponent))) return literal;
  let last = padded.length;
  while (padded[last - 1] === '0') last--;
  const digits = padded.slice(first, last);
  const point = whole.length - first + Number(exponent);
  if (point < -MAX_PADDING || point > digits.length + MAX_PADDING) return `${sign}${digits}e${point - digits.length}`;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  if (point >= digits.length) return sign + digits.padEnd(point, '0');
  return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`;
}
