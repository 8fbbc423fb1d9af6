import { marksAnything, sameMarks } from '../../base/json/mask';
import { member, type Value } from '../../base/json/value';
import type { ByResourceType } from '../../model/by-resource-type';
import type { Input, InputChange, Instance } from '../../model/input';
import type { Schemas } from '../schema/types';
import { gatherByType } from './gather/by-type';
import { SecretCollector } from './gather/collector';
import { gatherConfiguration } from './gather/configuration';
import { gatherDigests, hasContent, type ResourceValues } from './gather/derived';
import { gatherSavedPlan } from './gather/saved-plan';
import { gatherGenerated, gatherMarked, gatherUnmarked } from './gather/values';
import type { SecretKnowledge } from './knowledge';
import { suspicionOf, UNNAMED } from './names';
import type { Secrets } from './types';

export interface CollectedSecrets extends Secrets {
  /** Learns from the computed values, and their marks, of an input that was collected without them. */
  addComputed(input: Input): void;
}

/** Learns every secret that the inputs hold, wherever it is marked, so that its copies can be found where it is not. */
export function collectSecrets(
  inputs: Input[],
  schemas: Schemas,
  providers: ByResourceType<SecretKnowledge>,
): CollectedSecrets {
  let publicWords: Set<string> | undefined;
  const collector = new SecretCollector((word) => (publicWords ??= wordsOfAddresses(inputs)).has(word));
  const hasSecretImportId = (type: string): boolean => providers.of(type)?.importedBySecret?.includes(type) ?? false;
  const withContent: ResourceValues[] = [];
  const gather = (instance: Instance, values: Value, masks: ResourceValues['masks']): void => {
    if (values === null) return;
    const resource = { type: instance.type, values, masks, facts: schemas.of(instance) };
    gatherResource(instance, resource, collector, providers.of(instance.type));
    if (hasContent(resource)) withContent.push(resource);
  };

  const gatherChanges = (changes: InputChange[], planned: Map<string, InputChange>): void => {
    for (const change of changes) {
      // A stored state can lack a mark that the plan for the same resource has.
      const plan = planned.get(change.address) ?? change;
      const masks = [change.beforeSensitive, change.afterSensitive];
      if (plan !== change) masks.push(plan.beforeSensitive, plan.afterSensitive);
      const marks = masks.filter(marksAnything);
      gather(change, change.before, marks);
      if (change.actions[0] !== 'no-op' || change.before === null) gather(change, change.after, marks);
      if (hasSecretImportId(change.type)) collector.keep(change.importing?.id);
      if (change.unparsed) collector.keepCredentialsIn(change.unparsed);
    }
  };

  for (const input of inputs) {
    const planned = byAddress(input);
    gatherChanges(input.changes.concat(input.drift, input.outputs), planned);
    for (const resource of input.state) {
      const plan = planned.get(resource.address);
      const isGathered =
        plan?.before != null &&
        (!marksAnything(resource.sensitive) ||
          (plan.before === resource.values && sameMarks(plan.beforeSensitive, resource.sensitive)));
      if (!isGathered) gather(resource, resource.values, [resource.sensitive]);
    }
    for (const read of input.saved?.lastReads ?? []) {
      const { type, values, sensitive } = read;
      // What is computed from an over-marked value inherits its mark, and its copies are no secret.
      if (!providers.of(type)?.overMarked?.({ type, values, masks: [sensitive], facts: schemas.of(read) }))
        gather(read, values, [sensitive]);
    }
    if (input.saved) gatherSavedPlan(input.saved, collector);
    else gatherConfiguration(input, collector);
    for (const { message } of input.notices) collector.keepCredentialsIn(message);
  }
  for (const resource of withContent) gatherDigests(resource, collector);

  const addComputed = (input: Input): void => {
    const planned = byAddress(input);
    for (const change of input.changes.concat(input.drift, input.outputs)) {
      const { computed, afterSensitive } = change.computed ? change : (planned.get(change.address) ?? change);
      // Without a mark, there is nothing new to learn from the old side.
      if (computed && marksAnything(afterSensitive)) gatherChanges([change], planned);
      else if (change.computed) gather(change, change.after, [change.beforeSensitive].filter(marksAnything));
    }
    for (const resource of withContent) gatherDigests(resource, collector);
  };
  return Object.assign(collector.finder, { hasSecretImportId, addComputed });
}

function byAddress({ changes }: Input): Map<string, InputChange> {
  const planned = new Map<string, InputChange>();
  for (const change of changes) planned.set(change.address, change);
  return planned;
}

function gatherResource(
  { mode, name }: Instance,
  resource: ResourceValues,
  collector: SecretCollector,
  knowledge?: SecretKnowledge,
): void {
  const { values, masks, facts } = resource;
  const overMarked = knowledge?.overMarked?.(resource);
  const keep = (secret: Value): void => (overMarked ? collector.keepPart(secret) : collector.keep(secret));
  for (const mask of masks) gatherMarked(values, mask, keep);
  if (overMarked) collector.keepPart(member(values, overMarked));
  const place = mode === 'output' ? { name, suspicion: suspicionOf(name) } : UNNAMED;
  gatherUnmarked(values, collector, place, overMarked ? undefined : facts);
  if (!facts || facts.unvetted) gatherByType(resource, collector);
  const freeForm = knowledge?.freeFormAttributes?.(resource.type);
  if (freeForm) gatherGenerated(values, freeForm, collector);
  knowledge?.gather?.(resource, collector);
}

function wordsOfAddresses(inputs: Input[]): Set<string> {
  const words = new Set<string>();
  for (const { changes, drift } of inputs) {
    for (const { address } of changes.concat(drift))
      for (const word of address.toLowerCase().split(/[.[\]"]+/)) words.add(word);
  }
  return words;
}
