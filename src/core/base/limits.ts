import { MAX_DEPTH } from './json/embedded';
import type { Value } from './json/value';
import { Refusal } from './refusal';

const MAX_FILE_MIB = 500;

/** Just under the longest string that V8 can hold. */
export const MAX_FILE_BYTES = MAX_FILE_MIB * 2 ** 20;

/** More than a file of that size has, unless its lines are nearly empty. */
export const MAX_LINES = 20_000_000;

/** Room for what surrounds a value at its own limit: modules, a raw state's types, the nodes of a Review. */
export const MAX_DOCUMENT_DEPTH = 1400;

export function refuseIfTooLarge(name: string, size: number): void {
  if (size > MAX_FILE_BYTES) throw tooLarge(name);
}

export function tooLarge(subject: string): Refusal {
  return new Refusal(
    `${subject} is larger than the limit of ${MAX_FILE_MIB} MiB. Plan a smaller part of the configuration at a time.`,
  );
}

export function tooManyLines(): Refusal {
  return new Refusal(`The text has more than the limit of ${MAX_LINES / 1e6} million lines. Cut the plan out of it.`);
}

export function tooDeep(): Refusal {
  return new Refusal(
    `A value is nested deeper than the limit of ${MAX_DEPTH} levels. Review this file with Terraform's own output.`,
  );
}

/** Checks values that lie `levelsAbove` down in their holder. Every later stage may then recurse freely. */
export function refuseIfTooDeep(holder: Value | undefined, levelsAbove = 1): void {
  if (isDeeperThan(holder, MAX_DEPTH + levelsAbove)) throw tooDeep();
}

function isDeeperThan(value: Value | undefined, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}
