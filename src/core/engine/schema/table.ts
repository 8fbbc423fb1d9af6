/** The layout of `public/tables/schema-*.json`, shared by the script that writes them and the code that reads them. */
import * as v from 'valibot';

export const FLAG = { set: 's', readOnly: 'r', computed: 'c', sensitive: 'x', map: 'm', dynamic: 'd' } as const;

/** The name under which a map lists the facts of its members. */
export const ANY_KEY = '*';

/**
 * A shape lists the attributes of one block that have facts, apart by spaces. Each is `name:flags`, and then the number
 * of its own shape if it has one: `arn:r ingress:s12`. Equal shapes stand once, which folds the deeply nested types.
 */
export const ENTRY = /^([^\s:]+):([srcxmd]*)(\d*)$/;

/** Type names, without the provider's prefix, to their shapes. */
const Types = v.record(v.string(), v.string());

export const Table = v.object({
  source: v.string(),
  version: v.string(),
  licence: v.string(),
  managed: Types,
  data: Types,
  action: Types,
  shapes: v.array(v.string()),
});

export type Table = v.InferOutput<typeof Table>;

export function tableName(provider: string): string {
  return `schema-${provider}`;
}

export function shortType(provider: string, type: string): string {
  return type.startsWith(`${provider}_`) ? type.slice(provider.length) : type;
}
