/** Terraform's msgpack values, as the plain values and masks that plan JSON has. */
import { Decoder } from '@msgpack/msgpack';
import { decodeText } from '../../base/decode';
import { MAX_DEPTH } from '../../base/json/embedded';
import type { Mask } from '../../base/json/mask';
import { numberFrom } from '../../base/json/number';
import { isPlaceholder, UNKNOWN } from '../../base/json/placeholder';
import { isMap, member, put, type Path, type Value, type ValueMap } from '../../base/json/value';
import { tooDeep } from '../../base/limits';
import { PATH, STEP, VALUE } from './fields';
import type { Message } from './message';
import { damaged, unsupported } from './refusals';

/** Whether the attribute with these names, through any lists between them, is a number. */
export type IsNumberAt = (names: string[]) => boolean;

/** Terraform writes a number as a string where no integer or float holds it: a fraction, or one past 64 bits. */
const NUMBER_AS_STRING = /^-?(?:\d+\.\d*[1-9]|\d{19,})$/;

const PROTO = '__proto__';
/** No key of valid UTF-8 decodes to this. */
const PROTO_STAND_IN = '\ud800';
const BYTE_ORDER_MARK_START = 0xef;

const verbatim = new TextDecoder('utf-8', { ignoreBOM: true });

const OPTIONS = {
  useBigInt64: true,
  // The only extensions are unknown values, with or without what is known about them.
  extensionCodec: { tryToEncode: () => null, decode: () => UNKNOWN },
  // The library refuses the key `__proto__`, which a map of tags may have.
  keyDecoder: {
    canBeCached: (length: number) => length === PROTO.length,
    decode(bytes: Uint8Array, at: number, length: number): string {
      const key = verbatim.decode(bytes.subarray(at, at + length));
      return key === PROTO ? PROTO_STAND_IN : key;
    },
  },
};
const decoder = new Decoder({ ...OPTIONS, keyDecoder: undefined });
const tolerantDecoder = new Decoder(OPTIONS);
const rawDecoder = new Decoder({ ...OPTIONS, rawStrings: true });

/** An unknown value becomes `UNKNOWN`. */
export function readValue(value: Message, isNumberAt: IsNumberAt = () => false): Value {
  const bytes = value.bytes(VALUE.msgpack);
  if (!bytes) throw unsupported('The saved plan encodes its values in a way that Plansift does not know.');
  const names: string[] = [];

  /** `type` is known only inside a dynamically typed value. `raw` is `item` with its strings undecoded, if needed. */
  const convert = (item: unknown, raw: unknown, type: Value | undefined, depth: number): Value => {
    if (typeof item === 'string') {
      if (NUMBER_AS_STRING.test(item) && (type ? type === 'number' : isNumberAt(names))) return numberFrom(item);
      return raw instanceof Uint8Array ? verbatim.decode(raw) : item;
    }
    if (item === null || typeof item === 'boolean' || Number.isSafeInteger(item)) return item as Value;
    if (typeof item !== 'object') return /\d/.test(String(item)) ? numberFrom(String(item)) : String(item);
    if (depth > MAX_DEPTH) throw tooDeep();
    const raws = raw as Record<string, unknown> | undefined;
    if (Array.isArray(item)) {
      if (item[0] instanceof Uint8Array) {
        if (type !== undefined && type !== 'dynamic') throw damaged();
        return convert(item[1], raws?.[1], typeFrom(item[0]), type ? depth + 1 : depth);
      }
      return item.map((each, index) => convert(each, raws?.[index], typeBelow(type, index), depth + 1));
    }
    const map: ValueMap = {};
    for (const key in item) {
      const name = key === PROTO_STAND_IN ? PROTO : key;
      names.push(name);
      put(map, name, convert((item as ValueMap)[key], raws?.[key], typeBelow(type, name), depth + 1));
      names.pop();
    }
    return map;
  };

  // The library drops a byte-order mark at the start of a long string, and that may be all that changes in a script.
  const raw = bytes.includes(BYTE_ORDER_MARK_START) ? decode(rawDecoder, bytes) : undefined;
  return convert(decode(decoder, bytes), raw, undefined, 0);
}

/** The library's own key decoder is faster, so the other is only for what that refuses. */
function decode(using: Decoder, bytes: Uint8Array): unknown {
  try {
    return using.decode(bytes);
  } catch {
    if (using === decoder) return decode(tolerantDecoder, bytes);
    throw damaged();
  }
}

function typeFrom(json: Uint8Array): Value {
  try {
    return JSON.parse(decodeText(json)) as Value;
  } catch {
    throw damaged();
  }
}

/** Of a type as Terraform spells it in JSON: `["list", "string"]`, `["object", { "a": "number" }]`. */
function typeBelow(type: Value | undefined, key: string | number): Value | undefined {
  if (!Array.isArray(type)) return type && 'dynamic';
  return (type[0] === 'object' || type[0] === 'tuple' ? member(type[1], key) : type[1]) ?? 'dynamic';
}

/** As plan JSON has it: an unknown entry is left out, an unknown element is null, and a mask tells of both. */
export function splitUnknowns(value: Value): { known: Value; unknown: Mask } {
  const unknown = unknownsIn(value);
  return { known: withoutUnknowns(value, unknown), unknown };
}

function unknownsIn(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value === UNKNOWN;
  if (Array.isArray(value)) {
    const items = value.map(unknownsIn);
    return items.some(Boolean) && items;
  }
  let entries: ValueMap | undefined;
  for (const key in value) {
    const below = unknownsIn(value[key] as Value);
    if (below) put((entries ??= {}), key, below);
  }
  return entries ?? false;
}

function withoutUnknowns(value: Value, unknown: Mask): Value {
  if (!unknown) return value;
  if (Array.isArray(value)) return value.map((item, index) => withoutUnknowns(item, member(unknown, index)));
  if (!isMap(value)) return null;
  const known: ValueMap = {};
  for (const key in value)
    if (value[key] !== UNKNOWN) put(known, key, withoutUnknowns(value[key] as Value, member(unknown, key)));
  return known;
}

/** A step that is neither a key nor an index (a set's member) ends the path at its container. */
export function readPath(path: Message): Path {
  const steps = path.messages(PATH.steps).map((step) => step.text(STEP.name) ?? readValue(step.message(STEP.key)));
  const end = steps.findIndex((step) => typeof step !== 'number' && (typeof step !== 'string' || isPlaceholder(step)));
  return (end < 0 ? steps : steps.slice(0, end)) as Path;
}
