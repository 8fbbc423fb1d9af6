/** Typed access to Terraform's JSON, which may have been trimmed or edited on its way here. */
import { isMap, type Value, type ValueMap } from '../base/json/value';
import { Refusal } from '../base/refusal';

export function textOf(value: Value | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function stringsOf(value: Value | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

export function indexOf(value: Value | undefined): string | number | undefined {
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

/** A list of objects that may be absent. Anything else is refused, since skipping it could hide a change. */
export function entriesOf(value: Value | undefined, field: string): ValueMap[] {
  if (value == null) return [];
  if (Array.isArray(value) && value.every(isMap)) return value;
  throw malformed(field);
}

/** An object of objects that may be absent. */
export function namedEntriesOf(value: Value | undefined, field: string): [string, ValueMap][] {
  if (value == null) return [];
  if (isMap(value) && Object.values(value).every(isMap)) return Object.entries(value) as [string, ValueMap][];
  throw malformed(field);
}

export function malformed(field: string): Refusal {
  return new Refusal(
    `The JSON's \`${field}\` does not have the shape that Terraform gives it. Use the file as Terraform wrote it.`,
  );
}

/** Keys arrive without a new version, so only an unknown major version is refused. */
export function refuseUnknownVersion(formatVersion: Value | undefined): void {
  if (formatVersion == null || /^[01](\.|$)/.test(String(indexOf(formatVersion)))) return;
  throw new Refusal(
    'The format version is newer than Plansift knows (0.1 to 1.x). Update Plansift, or use the plan text.',
  );
}
