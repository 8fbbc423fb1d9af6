/** One edit to one leaf of a value. */

export const pathsToLeaves = (value, path = []) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, child]) =>
        pathsToLeaves(child, [...path, Array.isArray(value) ? +key : key]),
      )
    : [path];

export function edited(value, [step, ...rest]) {
  if (step !== undefined) return Object.assign(structuredClone(value), { [step]: edited(value[step], rest) });
  if (typeof value === 'number') return value + 1;
  return typeof value === 'boolean' ? !value : `edited ${value ?? ''}`;
}

/** These rules say that a leaf does not matter whatever its value. No other may excuse an arbitrary edit. */
export const COVER_ANY_VALUE = ['self-changing', 'no-effect', 'switched-off'];
