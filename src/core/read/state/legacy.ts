/** A state file of version 3, as Terraform 0.7 to 0.11 store it. */
import type { JsonDocument } from '../../base/json/parse';
import { isMap, listAt, type ValueMap } from '../../base/json/value';
import { addressOf, providerOf, type AddressParts } from '../address';
import { entriesOf, malformed, namedEntriesOf, stringsOf, textOf } from '../fields';
import { expandFlat } from './flatmap';
import { headerOf, storedOutputs, type Snapshot, type StoredResource } from './snapshot';

const RESOURCE_KEY = /^(data\.)?([^.]+)\.([^.]+)(?:\.(\d+))?$/;

/** The file that points to a backend has version 3 too, and may have an empty `modules`. */
export function isLegacyState(json: JsonDocument): boolean {
  return json.member('version') === 3 && json.has('modules') && !json.has('backend');
}

export function readLegacyState(json: JsonDocument): Snapshot {
  const modules = entriesOf(json.member('modules'), 'modules');
  return {
    ...headerOf(json, 'flat'),
    resources: modules.flatMap(resourcesOf),
    outputs: storedOutputs(modules.find((module) => addressOfModule(module) === '')?.outputs),
  };
}

function addressOfModule(module: ValueMap): string {
  return stringsOf(module.path)
    .slice(1)
    .map((name) => `module.${name}`)
    .join('.');
}

function resourcesOf(module: ValueMap): StoredResource[] {
  const moduleAddress = addressOfModule(module);
  return namedEntriesOf(module.resources, 'resources').flatMap(([key, resource]) => {
    const [, data, type, name, index] = RESOURCE_KEY.exec(key) ?? [];
    if (!type || !name) throw malformed('resources');
    const mode = data ? 'data' : 'managed';
    const parts: AddressParts = { module: moduleAddress, mode, type, name, index: index ? Number(index) : undefined };
    const stored = (object: ValueMap, deposed?: string): StoredResource => ({
      ...parts,
      address: addressOf(parts),
      deposed,
      provider: providerOf(textOf(resource.provider), type),
      values: { id: object.id ?? null, ...expandFlat(object.attributes) },
      sensitive: undefined,
      dependsOn: stringsOf(resource.depends_on).map((target) =>
        moduleAddress ? `${moduleAddress}.${target}` : target,
      ),
      tainted: object.tainted === true,
    });
    // This layout gives deposed objects no keys. Terraform numbers them like this when it upgrades the file.
    const deposed = listAt(resource.deposed)
      .filter(isMap)
      .map((object, position) => stored(object, (position + 1).toString(16).padStart(8, '0')));
    return isMap(resource.primary) ? [stored(resource.primary), ...deposed] : deposed;
  });
}
