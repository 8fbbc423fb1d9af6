/** What gathering reads from a plain value. `redact/nodes.ts` reads the same from a diff tree. */
import { exactDigits, isPlaceholder } from '../../../base/json/placeholder';
import type { Value, ValueMap } from '../../../base/json/value';
import { isLabel, type Labels } from '../names';

export function textOf(value: Value | undefined): string {
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return '';
  return isPlaceholder(value) ? (exactDigits(value) ?? '') : value;
}

export function labelsOf(map: ValueMap): Labels {
  return Object.keys(map).flatMap((key): Labels =>
    typeof map[key] === 'string' && isLabel(key) ? [[key, map[key]]] : [],
  );
}
