import { remember } from '../../../base/collections';
import { ANY, entriesOf, STRING, type HclValue, type Type } from './value';

type Structured = Extract<Type, { kind: 'tuple' | 'object' }>;

const structures = new WeakMap<object, Type>();

export function typeOf(value: HclValue): Type {
  switch (value.kind) {
    case 'null':
    case 'unknown':
      return value.type;
    case 'list':
    case 'set':
    case 'map':
      return { kind: value.kind, element: value.element ?? ANY };
    case 'tuple':
      return remember(structures, value.items, () => ({ kind: 'tuple', elements: value.items.map(typeOf) }));
    case 'object':
      return remember(structures, value.entries, () => ({
        kind: 'object',
        attributes: new Map(entriesOf(value).map(([name, entry]) => [name, typeOf(entry)])),
      }));
    default:
      return { kind: value.kind };
  }
}

export function sameType(a: Type, b: Type | undefined): boolean {
  if (a === b) return true;
  if (a.kind !== b?.kind) return false;
  if ('element' in a) return 'element' in b && sameType(a.element, b.element);
  if (a.kind !== 'tuple' && a.kind !== 'object') return true;
  const [own, other] = [membersOf(a), membersOf(b as Structured)];
  return own.size === other.size && [...own].every(([key, type]) => sameType(type, other.get(key)));
}

export function isPrimitive({ kind }: Type): boolean {
  return kind === 'string' || kind === 'number' || kind === 'bool';
}

export function holdsAny(type: Type): boolean {
  return type.kind === 'any' || typesInside(type).some(holdsAny);
}

/** The one type to which values of all these types convert, if there is one. */
export function unify(all: Type[]): Type | undefined {
  const types = all.filter(({ kind }) => kind !== 'any');
  const [first = ANY] = types;
  if (types.every((type) => sameType(first, type))) return first;
  const kinds = new Set(types.map(({ kind }) => kind));
  const areAll = (...allowed: Type['kind'][]): boolean => [...kinds].every((kind) => allowed.includes(kind));
  if (types.every(isPrimitive)) return kinds.has('string') ? STRING : undefined;

  if (areAll('tuple') || areAll('object')) {
    const members = (types as Structured[]).map(membersOf);
    const keys = [...membersOf(first as Structured).keys()];
    if (members.every((own) => own.size === keys.length && keys.every((key) => own.has(key)))) {
      const unified = keys.map((key) => unify(members.map((own) => own.get(key) as Type)));
      if (!unified.every((type) => type !== undefined)) return undefined;
      if (first.kind === 'tuple') return { kind: 'tuple', elements: unified };
      return { kind: 'object', attributes: new Map(keys.map((key, at) => [key as string, unified[at] as Type])) };
    }
  }
  // Beside a set, a tuple has to become one of that very type.
  if (areAll('set', 'tuple') && kinds.size === 2) {
    return unify(types.flatMap(typesInside)) && unify(types.filter(({ kind }) => kind === 'set'));
  }
  const isMap = areAll('map', 'object');
  const element = isMap || areAll('list', 'set', 'tuple') ? unify(types.flatMap(typesInside)) : undefined;
  return element && { kind: isMap ? 'map' : kinds.has('set') && !kinds.has('list') ? 'set' : 'list', element };
}

function membersOf(type: Structured): Map<string | number, Type> {
  return type.kind === 'tuple' ? new Map(type.elements.entries()) : type.attributes;
}

function typesInside(type: Type): Type[] {
  if ('element' in type) return [type.element];
  return type.kind === 'tuple' ? type.elements : type.kind === 'object' ? [...type.attributes.values()] : [];
}
