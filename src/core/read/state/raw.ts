/** A state file of version 4, as Terraform stores it from 0.12 on. Its `private` data is never read. */
import { withMark, type Mask } from '../../base/json/mask';
import type { JsonDocument } from '../../base/json/parse';
import { isMap, listAt, member, type Value, type ValueMap } from '../../base/json/value';
import { addressOf, modeOf, providerOf } from '../address';
import { entriesOf, indexOf, malformed, stringsOf, textOf } from '../fields';
import { unwrapAttributes } from './dynamic';
import { expandFlat } from './flatmap';
import { headerOf, storedOutputs, type Snapshot, type StoredResource } from './snapshot';

export function isRawState(json: JsonDocument): boolean {
  return json.member('version') === 4 && ['lineage', 'serial', 'terraform_version'].some(json.has, json);
}

export function readRawState(json: JsonDocument, onlyMode?: StoredResource['mode']): Snapshot {
  const resources = entriesOf(json.member('resources'), 'resources').filter(
    ({ mode }) => !onlyMode || mode === onlyMode,
  );
  return {
    ...headerOf(json, 'raw'),
    resources: resources.flatMap((resource) =>
      entriesOf(resource.instances, 'instances').map((instance) => resourceOf(resource, instance)),
    ),
    outputs: storedOutputs(json.member('outputs')),
  };
}

function resourceOf(resource: ValueMap, instance: ValueMap): StoredResource {
  const type = textOf(resource.type);
  const name = textOf(resource.name);
  if (!type || !name) throw malformed('resources');
  const module = textOf(resource.module) ?? '';
  const mode = modeOf(textOf(resource.mode));
  const index = indexOf(instance.index_key);
  const values = isMap(instance.attributes)
    ? unwrapAttributes(instance.attributes)
    : expandFlat(instance.attributes_flat);
  return {
    module,
    mode,
    type,
    name,
    index,
    address: addressOf({ module, mode, type, name, index }),
    deposed: textOf(instance.deposed),
    provider: providerOf(textOf(resource.provider ?? instance.provider), type),
    providerConfig: textOf(resource.provider ?? instance.provider),
    values,
    sensitive: listAt(instance.sensitive_attributes).reduce<Mask>(
      (mask, path) => withMark(mask, values, listAt(path).map(keyOf)),
      {},
    ),
    dependsOn: stringsOf(instance.dependencies ?? instance.depends_on),
    tainted: instance.status === 'tainted',
  };
}

function keyOf(step: Value): string | number | undefined {
  const wrapped = member(step, 'value');
  return indexOf(isMap(wrapped) ? wrapped.value : wrapped);
}
