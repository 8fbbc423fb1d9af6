import { isMap, type Value } from './value';

/** A provider stores zero values for what the configuration leaves out. This takes them away, and gives nothing if no more is left. */
export function withoutZeros(value: Value | undefined): Value | undefined {
  if (Array.isArray(value)) return value.length ? value.map((item) => withoutZeros(item) ?? null) : undefined;
  if (!isMap(value)) return value || undefined;
  const entries = Object.entries(value).map(([key, item]) => [key, withoutZeros(item)]);
  const kept = entries.filter(([, item]) => item !== undefined);
  return kept.length ? (Object.fromEntries(kept) as Value) : undefined;
}
