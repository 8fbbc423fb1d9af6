/** Walks values for what is marked, sensitive by schema, or named or shaped like a credential. */
import { parseEmbeddedJson } from '../../json/embedded';
import { maskBelow, type Mask } from '../../json/mask';
import { isMap, member, type Value } from '../../json/value';
import type { Facts } from '../../schema/types';
import { MIN_COPY_LENGTH } from '../looks';
import { CREDENTIAL_WORD, isCredential, settingOfItem, suspicionOfMember, UNNAMED, type Setting } from '../names';
import { labelsOf, textOf, type Vault } from './vault';

export function gatherMarked(value: Value | undefined, mask: Mask, keep: (secret: Value) => void): void {
  if (value === undefined || value === null) return;
  if (mask === true) keep(value);
  else if (Array.isArray(mask))
    mask.forEach((below, index) => below && gatherMarked(member(value, index), below, keep));
  else if (isMap(mask)) for (const key in mask) gatherMarked(member(value, key), maskBelow(mask, key), keep);
}

export function gatherSensitive(value: Value | undefined, facts: Facts, keep: (secret: Value) => void): void {
  if (value === undefined || value === null) return;
  if (facts.sensitive) keep(value);
  else if (Array.isArray(value)) for (const item of value) gatherSensitive(item, facts, keep);
  else if (isMap(value)) for (const key in value) gatherSensitive(value[key], facts.child(key), keep);
}

export function gatherCredentials(value: Value | undefined, vault: Vault, setting: Setting = UNNAMED): void {
  if (typeof value !== 'object') {
    const text = textOf(value);
    if (text.length < MIN_COPY_LENGTH) return;
    if (isCredential(setting.suspicion, text)) vault.keep(text);
    else gatherFromText(text, vault);
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => gatherCredentials(item, vault, settingOfItem(setting, value[index - 1])));
  } else if (value !== null) {
    const labels = (): string[] => labelsOf(value);
    for (const name in value) {
      const item = value[name];
      if (item && item !== true)
        gatherCredentials(item, vault, { name, suspicion: suspicionOfMember(setting, name, labels) });
    }
  }
}

function gatherFromText(text: string, vault: Vault): void {
  const document = CREDENTIAL_WORD.test(text) ? parseEmbeddedJson(text) : undefined;
  if (document) gatherCredentials(document.value, vault);
  else vault.keepCredentialsIn(text);
}
