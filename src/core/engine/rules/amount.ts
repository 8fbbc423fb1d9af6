/** Exact arithmetic for durations and quantities: a double would call 0.1 + 0.2 and 0.3 different, and two huge sizes equal. */
const SCALE = 18;
export const ONE = 10n ** BigInt(SCALE);

/** A decimal such as `2.5`, in units of 1 / `ONE`. */
export function scaled(decimal: string): bigint {
  const [whole, fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(SCALE, '0'));
}

/** The digits that `scaled` takes. */
export const DECIMAL = String.raw`(?:\d{1,24}(?:\.\d{1,${SCALE}})?|\.\d{1,${SCALE}})`;
