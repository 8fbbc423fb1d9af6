/** What several rules need to know about a field. Meaning belongs to the field, never to the look of its text. */
import { anyAncestor, type Slot } from '../diff/slot';
import { isText } from '../json/placeholder';
import { equalValues, isMap, member, type Value } from '../json/value';
import type { Subject } from './rule';

/** Maps and blocks of the user's own keys and text, for providers whose schema we lack too. */
const USER_DATA =
  /(^|_)(tags(_all)?|labels|annotations|variables|vars|env|environment|triggers(_replace)?|keepers|app_settings|secrets?)$/;
const PROSE =
  /(^|_)(description|comment|message|notes?|title|summary|display_name|body|text|value|data|content|password|token|expression|query|filter)$/;
const STORED_AS_BYTES =
  /user_?data|custom_data|script|secret|base64|(^|_)value$|(message|response)_body|source_content|^code$|zip_file/i;
const STORES_FILES = /object|file|blob|record|cloudinit|snippet/;

export function isUserData(slot: Slot): boolean {
  return anyAncestor(slot, ({ name }) => USER_DATA.test(name));
}

/** Text in which every character counts, whatever it looks like. */
export function isFreeText(slot: Slot): boolean {
  return slot.freeForm || slot.secret || PROSE.test(slot.name) || USER_DATA.test(slot.name) || isUserData(slot);
}

/** A string that is stored, hashed or run as it is, so that its layout matters even if it parses. */
export function isKeptAsBytes(slot: Slot, { change }: Subject): boolean {
  if (slot.document || isUserData(slot) || USER_DATA.test(slot.name)) return true;
  if (/^(content|body|source|data)$/.test(slot.name) && STORES_FILES.test(change.type)) return true;
  return STORED_AS_BYTES.test(slot.name) && !/description/.test(slot.name);
}

/** Both sides, where both are strings. */
export function textsOf({ before, after }: Slot): [string, string] | undefined {
  return isText(before) && isText(after) ? [before, after] : undefined;
}

/** Whether both sides are strings with one canonical form. */
export function spellAlike(slot: Slot, canonical: (text: string) => string | undefined): boolean {
  const [before, after] = textsOf(slot)?.map(canonical) ?? [];
  return before !== undefined && before === after;
}

/** Where one side is null or missing: the other side. */
export function againstUnset({ before, after }: Slot): Value | undefined {
  if (before == null) return after;
  return after == null ? before : undefined;
}

export function isEmpty(value: Value | undefined): boolean {
  return value === '' || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
}

/** An attribute of `owner` that is the same on both sides. */
export function steady(owner: Pick<Slot, 'before' | 'after'> | undefined, key: string): Value | undefined {
  const value = member(owner?.after, key);
  return equalValues(member(owner?.before, key), value) ? value : undefined;
}

/** Whether, on each side, every member is an object with its own value for `key`. */
export function hasDistinct({ before, after }: Slot, key: string): boolean {
  return [before, after].every((list) => {
    if (!Array.isArray(list) || !list.every(isMap)) return false;
    const values = list.map((item) => member(item, key));
    return (
      values.every((value) => typeof value === 'number' || isText(value)) && new Set(values).size === values.length
    );
  });
}
