/** What several rules need to know about a field. Meaning belongs to the field, never to the look of its text. */
import { oncePer } from '../../base/collections';
import { isText } from '../../base/json/placeholder';
import { equalValues, isMap, member, type Value, type ValueMap } from '../../base/json/value';
import { anyAncestor, type Slot } from '../diff/slot';
import type { Subject } from './rule';

/** Maps and blocks of the user's own keys and text, for providers whose schema we lack too. */
const USER_DATA =
  /(^|_)(tags(_all)?|labels|annotations|variables|vars|env|environment|triggers(_replace)?|keepers|app_settings|secrets?)$/;
const PROSE = /(^|_)(description|comment|message|notes?|title|summary|display_name)$|^text$/;
const COMMAND_LINE = /(^|_)(args|arguments|commands?|entry_?point)$/;
const PAYLOAD = /(^|_)(body|text|value|data|content|password|token|expression|query)$/;
/** What these hold is compared with other text. */
const MATCHED = /(^|_)(paths?|patterns?|match|with|suffix|(?<!range_)filter|(?<!(address|ip|cidr)_)prefix(es)?)$/;
const STORED_AS_BYTES =
  /user[-_]?data|custom_data|(?<!sub|de)script|secret|base64|(^|_)value$|(message|response)_body|^(source_content|code|records|rrdatas)$|zip_file/i;
const STORES_FILES = /object|(?<!pro)file|blob|record|cloudinit|snippet|_script|runbook|configuration_version/;
/** Maps and blocks whose strings are handed on as they are. */
const HANDED_ON = /(^|_)(parameters|arguments|metadata|headers|response_templates)$/;

export function isUserData(slot: Slot, { orSelf = false } = {}): boolean {
  return (orSelf && USER_DATA.test(slot.name)) || anyAncestor(slot, ({ name }) => USER_DATA.test(name));
}

/** A schema vouches for blocks, which come in lists. Another version of the provider may have a map that it lacks. */
export function mayBeUserData(slot: Slot): boolean {
  if (!slot.facts) return isUserData(slot);
  return typeof slot.parent?.step === 'string' && USER_DATA.test(slot.parent.name);
}

/** Remembered, since each entry of a large map asks about all the others. */
const holdsOnlyStrings = oncePer((map: ValueMap) => Object.values(map).every((value) => typeof value === 'string'));

/** Without a schema, an object of nothing but strings may be a map. A block comes in a list. */
function mayBeMapEntry({ facts, parent, step }: Slot): boolean {
  if (facts || typeof step !== 'string' || typeof parent?.step !== 'string') return false;
  const { after } = parent;
  return isMap(after) && holdsOnlyStrings(after);
}

/** Text in which every character counts, whatever it looks like. */
export function isFreeText(slot: Slot): boolean {
  if (slot.freeForm || slot.secret) return true;
  if ([PROSE, COMMAND_LINE, PAYLOAD, MATCHED, USER_DATA].some((names) => names.test(slot.name))) return true;
  return mayBeUserData(slot) || mayBeMapEntry(slot);
}

/** A string that is stored, hashed or run as it is, so that its layout matters even if it parses. */
export function isKeptAsBytes(slot: Slot, { change }: Subject): boolean {
  const { name, parent } = slot;
  if (slot.document || isUserData(slot)) return true;
  if ([USER_DATA, PROSE, COMMAND_LINE, STORED_AS_BYTES].some((names) => names.test(name))) return true;
  if (slot.freeForm && HANDED_ON.test(parent?.name ?? '')) return true;
  if (!/^(content|body|source|data)$/.test(name)) return false;
  return STORES_FILES.test(change.type) || STORED_AS_BYTES.test(parent?.name ?? '');
}

/** Both sides, where both are strings. */
export function textsOf({ before, after }: Slot): [string, string] | undefined {
  return isText(before) && isText(after) ? [before, after] : undefined;
}

/** Whether both sides are strings with one canonical form. */
export function spellAlike(slot: Slot, canonical: (text: string) => string | undefined): boolean {
  const before = isText(slot.before) && isText(slot.after) ? canonical(slot.before) : undefined;
  return before !== undefined && before === canonical(slot.after as string);
}

/** `toLowerCase` would also turn the Kelvin sign into a k. */
export function asciiLowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Where one side is null or missing: the other side. */
export function againstUnset({ before, after }: Slot): Value | undefined {
  if (before == null) return after;
  return after == null ? before : undefined;
}

/** Missing, null, an empty string or a list without members. */
export function isBlank(value: Value | undefined): boolean {
  return value == null || value === '' || (Array.isArray(value) && value.length === 0);
}

/** The object itself, or the only block of a list. */
export function soleBlock(value: Value | undefined): ValueMap | undefined {
  const block = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return isMap(block) ? block : undefined;
}

export function isEmpty(value: Value | undefined): boolean {
  return value === '' || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
}

/** An attribute of `owner` that is the same on both sides. */
export function unchangedValue(owner: Pick<Slot, 'before' | 'after'> | undefined, key: string): Value | undefined {
  const value = member(owner?.after, key);
  return equalValues(member(owner?.before, key), value) ? value : undefined;
}

/** Whether, on each side, every member is an object with its own value for `key`. */
export function hasDistinct({ before, after }: Slot, key: string, fits: (value?: Value) => boolean = isText): boolean {
  return [before, after].every((list) => {
    if (!Array.isArray(list) || !list.every(isMap)) return false;
    const values = list.map((item) => member(item, key));
    return values.every(fits) && new Set(values).size === values.length;
  });
}
