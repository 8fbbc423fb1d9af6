/** A raw state stores a dynamically typed attribute as `{ value, type }`. Every other layout has the bare value. */
import { exactDigits } from '../../base/json/placeholder';
import { isMap, member, type Value, type ValueMap } from '../../base/json/value';

export function unwrapAttributes(attributes: ValueMap): ValueMap {
  if (!mayHoldWrapper(attributes)) return attributes;
  return mapValues(attributes, (value) => (isWrapper(value) ? value.value : unwrapNested(value)));
}

/**
 * Blocks with the string arguments `type` and `value` are common, and `type = "string"` makes one look like a wrapper.
 * Terraform sorts a block's keys, and writes a wrapper's `value` first.
 */
function unwrapNested(value: Value): Value {
  if (Array.isArray(value)) return value.map(unwrapNested);
  if (!isMap(value)) return value;
  const unwraps = isWrapper(value) && (value.type !== 'string' || Object.keys(value)[0] === 'value');
  return unwraps ? value.value : mapValues(value, unwrapNested);
}

/** Few resources have one, and the others need no copy. */
function mayHoldWrapper(value: Value | undefined): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some(mayHoldWrapper);
  if (isWrapper(value)) return true;
  for (const key in value) if (mayHoldWrapper((value as ValueMap)[key])) return true;
  return false;
}

function isWrapper(value: Value): value is { type: Value; value: Value } {
  if (!isMap(value) || value.type === undefined || value.value === undefined) return false;
  return Object.keys(value).length === 2 && describes(value.type, value.value);
}

function describes(type: Value | undefined, value: Value): boolean {
  if (type === 'string') return value === null || typeof value === 'string';
  if (type === 'number') return value === null || typeof value === 'number' || exactDigits(value) !== undefined;
  if (type === 'bool') return value === null || typeof value === 'boolean';
  if (type === 'dynamic') return true;
  if (!Array.isArray(type)) return false;
  const [kind, of] = type;
  if (kind === 'list' || kind === 'set' || kind === 'tuple') {
    const describesItem = (item: Value, index: number): boolean =>
      describes(kind === 'tuple' ? member(of, index) : of, item);
    return value === null || (Array.isArray(value) && value.every(describesItem));
  }
  if (kind !== 'map' && kind !== 'object') return false;
  const describesEntry = ([key, item]: [string, Value]): boolean =>
    describes(kind === 'object' ? member(of, key) : of, item);
  return value === null || (isMap(value) && Object.entries(value).every(describesEntry));
}

function mapValues(map: ValueMap, change: (value: Value) => Value): ValueMap {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
}
