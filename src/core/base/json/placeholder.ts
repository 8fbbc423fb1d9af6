/**
 * Strings that stand in for what plain JSON cannot hold. Being strings, they also survive inside a JSON document that
 * is itself a string. The prefix is random, so no input can forge one, and Latin-1, so a large text stays compact.
 * They never reach a Review: the diff tree turns each into a node of its own.
 */
import type { Value } from './value';

const PREFIX = `\u007f${Math.random().toString(36).slice(2, 12)}:`;
const EXACT = `${PREFIX}number:`;
const APART = `${PREFIX}apart:`;
const OMITTED = `${PREFIX}omitted:`;
const WITHHELD = `${PREFIX}withheld:`;

/** A value that is known only after apply. Two of them are never equal in meaning. */
export const UNKNOWN = `${PREFIX}unknown`;

/** The new side of a value that plan text marks as changed, and prints as it was. */
export const UNSEEN = `${PREFIX}unseen`;

/** The key under which a map of plan text holds `omitted(count)`, for "(3 unchanged attributes hidden)". */
export const OMITTED_KEY = `${PREFIX}rest`;

/** A number that a double would round or respell. */
export function exactNumber(digits: string): string {
  return EXACT + digits;
}

export function exactDigits(value: Value | undefined): string | undefined {
  return typeof value === 'string' && value.startsWith(EXACT) ? value.slice(EXACT.length) : undefined;
}

/** Stands for an object that is parsed apart from the JSON around it. It never leaves the parser. */
export function parsedApart(index: number): string {
  return APART + index;
}

export function parsedApartIndex(text: string): number | undefined {
  return text.startsWith(APART) ? Number(text.slice(APART.length)) : undefined;
}

/** Unchanged members that plan text leaves out. `serial` is equal on both sides of one gap, and differs between gaps. */
export function omitted(count: number, serial: number): string {
  return `${OMITTED}${count}:${serial}`;
}

export function omittedCount(value: Value | undefined): number | undefined {
  return typeof value === 'string' && value.startsWith(OMITTED) ? parseInt(value.slice(OMITTED.length)) : undefined;
}

/** A sensitive value that plan text does not print. Use `same` only where the text says that it is unchanged. */
export function withheld(side: 'before' | 'after' | 'same'): string {
  return WITHHELD + side;
}

export function isWithheld(value: Value | undefined): boolean {
  return typeof value === 'string' && value.startsWith(WITHHELD);
}

export function isPlaceholder(value: Value | undefined): boolean {
  return typeof value === 'string' && value.startsWith(PREFIX);
}

/** A string that the input really holds. */
export function isText(value: Value | undefined): value is string {
  return typeof value === 'string' && !value.startsWith(PREFIX);
}

/** Whether a JSON text has a placeholder anywhere in it. */
export function holdsPlaceholder(text: string): boolean {
  return text.includes(PREFIX);
}

export function holdsUnknown(value: Value | undefined): boolean {
  if (typeof value === 'string') return value.includes(UNKNOWN);
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsUnknown);
}

const WORDS: Record<string, string> = {
  unknown: '(known after apply)',
  unseen: '(changed, but the plan text does not show how)',
  rest: '…',
  omitted: '(unchanged, not printed)',
  withheld: '(sensitive value)',
};
const ANY_PLACEHOLDER = new RegExp(
  `("?)${PREFIX}number:([-+.\\deE]+)\\1|${PREFIX}(unknown|unseen|rest|omitted(?=:)|withheld(?=:))(?::\\d+:\\d+|:before|:after|:same)?`,
  'g',
);

/** The text with each placeholder put into words, and each exact number into digits. */
export function readable(text: string): string {
  if (!holdsPlaceholder(text)) return text;
  return text.replace(
    ANY_PLACEHOLDER,
    (_, _quote, digits?: string, kind?: string) => digits ?? WORDS[kind ?? ''] ?? '',
  );
}
