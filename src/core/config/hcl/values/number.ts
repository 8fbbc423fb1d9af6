import { Decimal } from 'decimal.js';

/** Terraform's numbers are binary, with this many bits. Each is kept here as the shortest decimal that names it. */
const BITS = 512;
const MAX_DIGITS = 160;

/** Past this, writing a number out would take more time than any real value is worth. */
const MAX_EXPONENT = 400;

export const Exact = Decimal.clone({ precision: 2000, rounding: Decimal.ROUND_HALF_EVEN });
export type Exact = Decimal;

const LEAST_MANTISSA = powerOfTwo(BITS - 1);

export function parseNumber(text: string): Exact | undefined {
  return /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/.test(text) ? new Exact(text) : undefined;
}

export function isWorkable(value: Exact): boolean {
  return value.isFinite() && Math.abs(value.e) <= MAX_EXPONENT && value.sd() <= MAX_DIGITS;
}

export function digitsOf(value: Exact): string {
  return value.toFixed();
}

export function toBigInt(value: Exact): bigint {
  return BigInt(value.toFixed());
}

/** Rounds operands and result as Terraform does, so that `1 / 3` has the same last digit. */
export function inBinary(a: Exact, b: Exact, operate: (a: Exact, b: Exact) => Exact): Exact {
  const result = operate(toBinary(a), toBinary(b));
  if (isShortInteger(result) || !result.isFinite()) return result;
  const rounded = toBinary(result);
  let fewest = 1;
  for (let enough = MAX_DIGITS; fewest < enough;) {
    const digits = (fewest + enough) >> 1;
    if (toBinary(rounded.toSD(digits)).eq(rounded)) enough = digits;
    else fewest = digits + 1;
  }
  return rounded.toSD(fewest);
}

function toBinary(value: Exact): Exact {
  if (isShortInteger(value)) return value;
  let shift = BITS - 4 - Math.ceil((value.e + 1) * Math.log2(10));
  let scaled = value.times(powerOfTwo(shift));
  for (; scaled.abs().lt(LEAST_MANTISSA); shift++) scaled = scaled.times(2);
  return scaled.round().times(powerOfTwo(-shift));
}

function powerOfTwo(exponent: number): Exact {
  return new Exact(exponent < 0 ? `${5n ** BigInt(-exponent)}e${exponent}` : String(1n << BigInt(exponent)));
}

export function isShortInteger(value: Exact): boolean {
  return value.isInteger() && value.e < 150;
}
