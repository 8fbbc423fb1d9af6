import { digitsOf, parseNumber } from './number';
import { setOf } from './sets';
import { holdsAny, isPrimitive, sameType, typeOf, unify } from './types';
import {
  bool,
  entriesOf,
  fail,
  isMapping,
  isSequence,
  list,
  marked,
  NULL,
  number,
  object,
  string,
  tuple,
  type HclValue,
  type Mapping,
  type Type,
} from './value';

const BOOLS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** Terraform's type conversion, with the defaults of `optional()` filled in. Marks stay where they are. */
export function convert(value: HclValue, type: Type): HclValue {
  if (type.kind === 'any' || (value.kind === type.kind && 'value' in value)) return value;
  if (value.kind === 'null') {
    const isMismatch = isPrimitive(value.type) && !isPrimitive(type);
    return isMismatch
      ? fail(`a null of another type is given where a ${type.kind} is needed`, value.marks)
      : { ...value, type };
  }
  if (value.kind === 'unknown') return { ...value, type, parts: type.kind === 'string' ? value.parts : undefined };
  return marked(
    converted(value, type) ?? fail(`a ${value.kind} is given where a ${type.kind} is needed`, value.marks),
    value.marks,
  );
}

function converted(value: HclValue, type: Type): HclValue | undefined {
  switch (type.kind) {
    case 'string':
      if (value.kind === 'number') return string(digitsOf(value.value));
      return value.kind === 'bool' ? string(String(value.value)) : undefined;
    case 'number': {
      const parsed = value.kind === 'string' ? parseNumber(value.value) : undefined;
      return parsed && number(parsed);
    }
    case 'bool': {
      const parsed = value.kind === 'string' ? BOOLS.get(value.value) : undefined;
      return parsed === undefined ? undefined : bool(parsed);
    }
    case 'list':
    case 'set': {
      if (!isSequence(value)) return undefined;
      const { members, element } = convertAll(value.items, type.element, value.element);
      return type.kind === 'set' ? setOf(members, element) : list(members, element);
    }
    case 'map': {
      if (!isMapping(value)) return undefined;
      const entries = entriesOf(value);
      const { members, element } = convertAll(
        entries.map(([, entry]) => entry),
        type.element,
        value.element,
      );
      return { kind: 'map', element, entries: new Map(entries.map(([key], at) => [key, members[at] as HclValue])) };
    }
    case 'tuple':
      if (!isSequence(value) || value.items.length !== type.elements.length) return undefined;
      return tuple(value.items.map((item, at) => convert(item, type.elements[at] as Type)));
    case 'object':
      return isMapping(value) ? toObject(value, type) : undefined;
    default:
      return value;
  }
}

/** A collection's members have one type, so where `wanted` leaves it open they are brought to a common one. */
function convertAll(
  given: HclValue[],
  wanted: Type,
  current: Type | undefined,
): { members: HclValue[]; element: Type } {
  const members = given.map((member) => convert(member, wanted));
  if (!holdsAny(wanted)) return { members, element: wanted };
  if (members.length === 0) return { members, element: wanted.kind === 'any' ? (current ?? wanted) : wanted };
  const element = unify(members.map(typeOf)) ?? fail("a collection's members have no common type");
  return {
    members: members.map((member) => (sameType(typeOf(member), element) ? member : convert(member, element))),
    element,
  };
}

function toObject(value: Mapping, { attributes, optional }: Extract<Type, { kind: 'object' }>): HclValue {
  return object(
    [...attributes].map(([name, type]) => {
      const given = value.entries.get(name);
      const fallback = optional?.get(name);
      if (!given && !fallback) fail('a required attribute is missing', value.marks);
      const chosen = !given || given.kind === 'null' ? marked(fallback ?? NULL, given?.marks) : given;
      return [name, convert(chosen, type)];
    }),
  );
}
