/** Equality, and the order in which Terraform keeps a set's members. */
import { digitsOf } from './number';
import { sameType, typeOf } from './types';
import {
  compareText,
  entriesOf,
  isMapping,
  isSequence,
  marked,
  stoppedBy,
  summaryOf,
  tuple,
  type HclValue,
  type Type,
} from './value';

/** Equal for known values that hold the same, whatever their types of collection. */
export function contentOf(value: HclValue): string {
  if (isSequence(value)) return `[${value.items.map(contentOf).join()}]`;
  if (isMapping(value)) {
    return `{${entriesOf(value)
      .map(([key, entry]) => JSON.stringify(key) + contentOf(entry))
      .join()}}`;
  }
  if (value.kind === 'number') return digitsOf(value.value);
  return 'value' in value ? JSON.stringify(value.value) : value.kind;
}

/** Of known values. Undefined where the answer turns on a type that was guessed. */
export function areEqual(a: HclValue, b: HclValue): boolean | undefined {
  if (a.kind === 'null' || b.kind === 'null') return a.kind === b.kind;
  if (a.kind === 'string' && b.kind === 'string') return a.value === b.value;
  if (contentOf(a) !== contentOf(b)) return false;
  return hasGuessedType(a) || hasGuessedType(b) ? undefined : sameType(typeOf(a), typeOf(b));
}

function hasGuessedType(value: HclValue): boolean {
  if (isSequence(value)) return value.isTypeGuessed ?? value.items.some(hasGuessedType);
  return isMapping(value) && (value.isTypeGuessed ?? entriesOf(value).some(([, entry]) => hasGuessedType(entry)));
}

/** Each member bears on the set's size and order, so an unknown one leaves it unknown, and its marks are the set's. */
export function setOf(members: HclValue[], element: Type): HclValue {
  const { marks, firstUnknown } = summaryOf(tuple(members));
  if (firstUnknown) return marked(stoppedBy(firstUnknown, { kind: 'set', element }), marks);
  const distinct = [...new Map(members.map((member) => [contentOf(member), member])).values()];
  const keyed = distinct.map((member) => ({ member, key: member.kind === 'string' ? member.value : hashOf(member) }));
  keyed.sort(({ member: a, key: aKey }, { member: b, key: bKey }) => {
    if (a.kind === 'null' || b.kind === 'null') return a.kind === 'null' ? 1 : -1;
    return a.kind === 'number' && b.kind === 'number' ? a.value.cmp(b.value) : compareText(aKey, bKey);
  });
  return { kind: 'set', items: keyed.map(({ member }) => member), element, marks };
}

/** Terraform orders a set of collections by the text that it hashes them by. */
function hashOf(value: HclValue): string {
  const each = (members: HclValue[]): string => members.map((member) => `${hashOf(member)};`).join('');
  switch (value.kind) {
    case 'string':
      return JSON.stringify(value.value);
    case 'number':
      return value.value.e < 10 ? digitsOf(value.value.toSD(10)) : value.value.toSD(10).toExponential();
    case 'bool':
      return value.value ? 'T' : 'F';
    case 'list':
    case 'set':
      return `[${each(value.items)}]`;
    case 'tuple':
      return `<${each(value.items)}>`;
    case 'object':
      return `<${each(entriesOf(value).map(([, entry]) => entry))}>`;
    case 'map':
      return `{${entriesOf(value)
        .map(([key, entry]) => `${JSON.stringify(key)}:${hashOf(entry)};`)
        .join('')}}`;
    default:
      return '~';
  }
}
