/** Walks values for what is marked, sensitive by schema, or named or shaped like a credential. */
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { marksAnything, type Mask } from '../../../base/json/mask';
import { isText } from '../../../base/json/placeholder';
import { member, type Value } from '../../../base/json/value';
import type { Facts } from '../../schema/types';
import { NAME_TRIGGER } from '../find/assignments';
import { MIXED_RUN_TRIGGER, triggersIn } from '../find/prefilter';
import { MIN_COPY_LENGTH } from '../value-forms';
import { isCredential, placeOfItem, suspicionOfMember, UNNAMED, type NamedPlace } from '../names';
import { labelsOf, textOf } from './members';
import type { SecretCollector } from './collector';

/** Any text that defines a credential has one of these. */
const MAY_DEFINE = /[=@ "<]/;
const COMMAND = /command|args|entrypoint/i;
/** Policies are the bulk of a plan's text, and only name their secrets. */
const POLICY = /^\{"(?:Statement|Version)":/;

export function gatherMarked(value: Value | undefined, mask: Mask, keep: (secret: Value) => void): void {
  if (value === undefined || value === null) return;
  if (mask === true) keep(value);
  else if (Array.isArray(mask)) mask.forEach((below, index) => gatherMarked(member(value, index), below, keep));
  else if (typeof mask === 'object') {
    for (const key in mask) if (marksAnything(mask[key])) gatherMarked(member(value, key), mask[key], keep);
  }
}

export function gatherUnmarked(
  value: Value | undefined,
  collector: SecretCollector,
  place: NamedPlace = UNNAMED,
  facts?: Facts,
): void {
  if (facts?.sensitive) collector.keep(value);
  else if (typeof value !== 'object') gatherFromText(textOf(value), collector, place);
  else if (Array.isArray(value)) {
    let previous: Value = null;
    for (const item of value) {
      gatherUnmarked(item, collector, placeOfItem(place, previous), facts);
      previous = item;
    }
    if (isCommandLine(value, place)) collector.keepCredentialsIn(value.join(' '));
  } else {
    for (const name in value) {
      const item = value[name];
      if (isTooSmall(item)) continue;
      const suspicion = suspicionOfMember(place, name, value, labelsOf);
      const below = facts?.child(name);
      // Most members are short, plain strings, and end here.
      if (typeof item === 'string' && !suspicion && !below?.sensitive && !MAY_DEFINE.test(item)) continue;
      gatherUnmarked(item, collector, { name, suspicion }, below);
    }
  }
}

/** A program's arguments, one an item, mean what they mean in a script. */
function isCommandLine(items: Value[], { name }: NamedPlace): items is string[] {
  if (items.length < 2 || !items.every(isText)) return false;
  return COMMAND.test(name) || items.some((item) => item.startsWith('-'));
}

function isTooSmall(value: Value | undefined): boolean {
  if (typeof value === 'string') return value.length < MIN_COPY_LENGTH;
  return typeof value === 'number'
    ? value < 1e7 && value > -1e6
    : !value || value === true || (Array.isArray(value) && value.length === 0);
}

function gatherFromText(text: string, collector: SecretCollector, { name, suspicion }: NamedPlace): void {
  if (suspicion && text !== name && isCredential(suspicion, text)) return collector.keep(text);
  if (!MAY_DEFINE.test(text) || POLICY.test(text)) return;
  const triggers = triggersIn(text);
  const document = triggers & (NAME_TRIGGER | MIXED_RUN_TRIGGER) ? parseEmbeddedJson(text) : undefined;
  if (document) gatherUnmarked(document.value, collector);
  else collector.keepCredentialsIn(text, triggers);
}

/** What looks generated, under any of these names. */
export function gatherGenerated(value: Value | undefined, names: string[], collector: SecretCollector): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [name, item] of Object.entries(value)) {
    if (names.includes(name)) gatherUnmarked(item, collector, { name, suspicion: 'key' });
    else gatherGenerated(item, names, collector);
  }
}
