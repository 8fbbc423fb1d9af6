/** Builds the redaction of plain data from a rule for each field, so that a field without a rule is a type error. */
import type { Secrets } from '../types';

/** Gives the value itself if nothing in it is secret. */
export type Redaction<T> = (value: T, secrets: Secrets) => T;

type Scalar = string | number | boolean | null;

/** The keys of all members of a union. */
export type KeysOf<T> = T extends unknown ? keyof T : never;
type ValueAt<T, Key> = T extends unknown ? (Key extends keyof T ? Exclude<T[Key], undefined> : never) : never;

export type FieldRules<T> = { [Key in KeysOf<T>]: Redaction<ValueAt<T, Key>> };

/** For addresses, ids, numbers and Plansift's own words. An object needs `fields`, so that its fields are checked too. */
export function unchanged<T extends Scalar | Scalar[]>(value: T): T {
  return value;
}

/** For any string that may quote the input. */
export const scrubbed: Redaction<string> = (text, secrets) => secrets.scrub(text);

export function listOf<T>(redact: Redaction<T>): Redaction<T[]> {
  return (items, secrets) => {
    let redacted = items;
    for (let at = 0; at < items.length; at++) {
      const safe = redact(items[at] as T, secrets);
      if (safe === items[at]) continue;
      if (redacted === items) redacted = items.slice();
      redacted[at] = safe;
    }
    return redacted;
  };
}

/** For an object whose keys are Plansift's own words. */
export function recordOf<T>(
  redact: Redaction<T>,
): <Entries extends Partial<Record<string, T>>>(entries: Entries, secrets: Secrets) => Entries {
  return (entries, secrets) => withRules(entries, () => redact as Redaction<unknown>, secrets);
}

/** A field that the type does not declare is dropped. */
export function fields<T extends object>(rules: FieldRules<T>): Redaction<T> {
  const byField = new Map(Object.entries(rules as Record<string, Redaction<unknown>>));
  const ruleOf = (field: string): Redaction<unknown> | undefined => byField.get(field);
  return (data, secrets) => withRules(data, ruleOf, secrets);
}

/** The fields whose rule is `unchanged`: what is left of data that is secret as a whole. */
export function unchangedFields<T extends object>(data: T, rules: FieldRules<T>): Partial<T> {
  const byField = rules as Record<string, unknown>;
  return Object.fromEntries(Object.entries(data).filter(([field]) => byField[field] === unchanged)) as Partial<T>;
}

function withRules<T extends object>(
  data: T,
  ruleOf: (field: string) => Redaction<unknown> | undefined,
  secrets: Secrets,
): T {
  let redacted: Record<string, unknown> | undefined;
  for (const field in data) {
    const value = data[field];
    const rule = value === undefined ? unchanged : ruleOf(field);
    if (rule === unchanged) continue;
    const safe = (rule as Redaction<unknown> | undefined)?.(value, secrets);
    if (safe === value) continue;
    redacted ??= { ...data } as Record<string, unknown>;
    if (safe === undefined) Reflect.deleteProperty(redacted, field);
    else redacted[field] = safe;
  }
  return (redacted as T | undefined) ?? data;
}
