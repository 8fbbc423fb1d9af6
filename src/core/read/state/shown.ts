/** A state as `terraform show -json` prints it, alone or as a plan's `prior_state`. */
import type { JsonDocument } from '../../base/json/parse';
import { isMap, member, stringAt, type Value, type ValueMap } from '../../base/json/value';
import { addressOf, modeOf, providerOf } from '../address';
import { entriesOf, indexOf, malformed, refuseUnknownVersion, stringsOf, textOf } from '../fields';
import { headerOf, storedOutputs, type Snapshot, type StoredResource } from './snapshot';

/** An empty state is nothing but its version. */
export function isShownState(json: JsonDocument): boolean {
  if (!json.has('format_version')) return json.has('terraform_version') && json.has('values');
  return json.has('values') || json.keys().every((key) => key === 'format_version' || key === 'terraform_version');
}

export function readShownState(json: JsonDocument): Snapshot {
  refuseUnknownVersion(json.member('format_version'));
  const values = json.member('values');
  if (values != null && !isMap(values)) throw malformed('values');
  return {
    ...headerOf(json, 'shown'),
    resources: shownResources(values),
    outputs: storedOutputs(member(values, 'outputs')),
  };
}

export function shownResources(values: Value | undefined): StoredResource[] {
  const resources: StoredResource[] = [];
  const visit = (module: ValueMap): void => {
    const address = stringAt(module, 'address') ?? '';
    for (const entry of entriesOf(module.resources, 'resources')) resources.push(resourceOf(entry, address));
    entriesOf(module.child_modules, 'child_modules').forEach(visit);
  };
  const root = member(values, 'root_module');
  if (isMap(root)) visit(root);
  return resources;
}

function resourceOf(entry: ValueMap, module: string): StoredResource {
  const type = textOf(entry.type) ?? '';
  const resource: StoredResource = {
    address: textOf(entry.address) ?? '',
    deposed: textOf(entry.deposed_key),
    module,
    mode: modeOf(textOf(entry.mode)),
    type,
    name: textOf(entry.name) ?? '',
    index: indexOf(entry.index),
    provider: providerOf(textOf(entry.provider_name), type),
    values: entry.values ?? {},
    sensitive: entry.sensitive_values,
    dependsOn: stringsOf(entry.depends_on),
    tainted: entry.tainted === true,
  };
  if (!hasWholeAddress(resource)) resource.address = addressOf(resource);
  return resource;
}

/** Terraform 0.12 leaves the module and the index out. */
function hasWholeAddress({ address, module, index }: StoredResource): boolean {
  return address !== '' && address.startsWith(module) && (index === undefined || address.endsWith(']'));
}
