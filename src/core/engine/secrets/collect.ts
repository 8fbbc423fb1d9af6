import { marksAnything } from '../../base/json/mask';
import { member, type Value } from '../../base/json/value';
import type { ByResourceType } from '../../model/by-resource-type';
import type { Input, Instance } from '../../model/input';
import type { Schemas } from '../schema/types';
import { gatherByType } from './gather/by-type';
import { gatherConfiguration } from './gather/configuration';
import { gatherDigests, hasContent, type Holder } from './gather/derived';
import { gatherSavedPlan } from './gather/saved-plan';
import { gatherMarked, gatherUnmarked } from './gather/values';
import { Vault } from './gather/vault';
import type { SecretKnowledge } from './knowledge';
import { suspicionOf, UNNAMED } from './names';
import type { Secrets } from './types';

/** Learns every secret that the inputs hold, wherever it is marked, so that its copies can be found where it is not. */
export function collectSecrets(inputs: Input[], schemas: Schemas, providers: ByResourceType<SecretKnowledge>): Secrets {
  let publicWords: Set<string> | undefined;
  const vault = new Vault((word) => (publicWords ??= wordsOfAddresses(inputs)).has(word));
  const hasSecretImportId = (type: string): boolean => providers.of(type)?.importedBySecret?.includes(type) ?? false;
  const withContent: Holder[] = [];
  const gather = (instance: Instance, values: Value, masks: Holder['masks']): void => {
    if (values === null) return;
    const holder = { type: instance.type, values, masks, facts: schemas.of(instance) };
    gatherResource(instance, holder, vault, providers.of(instance.type));
    if (hasContent(holder)) withContent.push(holder);
  };

  for (const input of inputs) {
    const planned = new Map(input.changes.map((change) => [change.address, change]));
    for (const change of input.changes.concat(input.drift, input.outputs)) {
      // A stored state can lack a mark that the plan for the same resource has.
      const plan = planned.get(change.address) ?? change;
      const masks = [change.beforeSensitive, change.afterSensitive];
      if (plan !== change) masks.push(plan.beforeSensitive, plan.afterSensitive);
      const marks = masks.filter(marksAnything);
      gather(change, change.before, marks);
      if (change.actions[0] !== 'no-op' || change.before === null) gather(change, change.after, marks);
      if (hasSecretImportId(change.type)) vault.keep(change.importing?.id);
      if (change.unparsed) vault.keepCredentialsIn(change.unparsed);
    }
    for (const resource of input.state) {
      if (planned.get(resource.address)?.before == null || marksAnything(resource.sensitive))
        gather(resource, resource.values, [resource.sensitive]);
    }
    for (const read of input.saved?.lastReads ?? []) gather(read, read.values, [read.sensitive]);
    if (input.saved) gatherSavedPlan(input.saved, vault);
    else gatherConfiguration(input, vault);
    for (const { message } of input.notices) vault.keepCredentialsIn(message);
  }
  for (const holder of withContent) gatherDigests(holder, vault);
  return Object.assign(vault.finder, { hasSecretImportId });
}

function gatherResource({ mode, name }: Instance, holder: Holder, vault: Vault, knowledge?: SecretKnowledge): void {
  const { values, masks, facts } = holder;
  const overMarked = knowledge?.overMarked?.(holder);
  const keep = (secret: Value): void => (overMarked ? vault.keepPart(secret) : vault.keep(secret));
  for (const mask of masks) gatherMarked(values, mask, keep);
  if (overMarked) vault.keepPart(member(values, overMarked));
  const setting = mode === 'output' ? { name, suspicion: suspicionOf(name) } : UNNAMED;
  gatherUnmarked(values, vault, setting, overMarked ? undefined : facts);
  if (!facts || facts.unvetted) gatherByType(holder, vault);
  knowledge?.gather?.(holder, vault);
}

function wordsOfAddresses(inputs: Input[]): Set<string> {
  const words = new Set<string>();
  for (const { changes, drift } of inputs) {
    for (const { address } of changes.concat(drift))
      for (const word of address.toLowerCase().split(/[.[\]"]+/)) words.add(word);
  }
  return words;
}
