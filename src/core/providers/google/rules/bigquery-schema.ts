import { fieldOf } from '../../../engine/diff/slot';
import { isText } from '../../../base/json/placeholder';
import { equalValues, type Value } from '../../../base/json/value';
import type { Rule } from '../../../engine/rules/rule';

const TYPE_ALIASES = new Map([
  ['INT64', 'INTEGER'],
  ['FLOAT64', 'FLOAT'],
  ['BOOL', 'BOOLEAN'],
  ['STRUCT', 'RECORD'],
]);

function canonical(key: string, value: Value | undefined): Value {
  const upper = isText(value) ? value.toUpperCase() : undefined;
  if (key === 'mode') return value ? (upper ?? value) : 'NULLABLE';
  if (key === 'type' && upper) return TYPE_ALIASES.get(upper) ?? upper;
  if (key === 'description') return value ?? '';
  return value ?? (key === 'policyTags' ? { names: [] } : null);
}

export const bigquerySchema: Rule = {
  id: 'bigquery-schema',
  title: 'Same BigQuery schema, written differently',
  explanation:
    'The column is the same: its type goes by an alias or another letter case, or it spells out mode NULLABLE, an empty description or no policy tags.',
  assumption: 'None. Column order and every other key count.',
  fix: 'Write the schema as the API returns it: INTEGER, FLOAT, BOOLEAN and RECORD, and a mode on every column.',
  covers(slot, { change }) {
    if (!change.type.startsWith('google_bigquery') || slot.document?.name !== 'schema' || slot.document.freeForm)
      return undefined;
    if (!/^(fields\.)*(mode|type|description|policyTags)$/.test(fieldOf(slot))) return undefined;
    return equalValues(canonical(slot.name, slot.before), canonical(slot.name, slot.after)) ? 'noise' : undefined;
  },
};
