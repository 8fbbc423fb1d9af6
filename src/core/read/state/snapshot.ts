import type { JsonDocument } from '../../base/json/parse';
import type { Value } from '../../base/json/value';
import { namedEntriesOf, textOf } from '../fields';
import type { Input, StateResource } from '../../model/input';

export interface StoredResource extends StateResource {
  tainted: boolean;
}

export interface StoredOutput {
  value: Value;
  sensitive: boolean;
}

/** One state, in whichever layout it came. */
export interface Snapshot {
  /** In `flat`, Terraform 0.11's layout, every scalar is a string. */
  layout: 'raw' | 'shown' | 'flat';
  tool: Input['tool'];
  version?: string;
  serial?: number;
  lineage?: string;
  resources: StoredResource[];
  outputs: Map<string, StoredOutput>;
}

export function headerOf(json: JsonDocument, layout: Snapshot['layout']): Omit<Snapshot, 'resources' | 'outputs'> {
  const serial = json.member('serial');
  return {
    layout,
    tool: json.head(2 ** 20).includes('"registry.opentofu.org/') ? 'opentofu' : 'terraform',
    version: textOf(json.member('terraform_version')),
    serial: typeof serial === 'number' ? serial : undefined,
    lineage: textOf(json.member('lineage')),
  };
}

/** All layouts write outputs alike. */
export function storedOutputs(outputs: Value | undefined): Map<string, StoredOutput> {
  return new Map(
    namedEntriesOf(outputs, 'outputs').map(([name, { value, sensitive }]) => [
      name,
      { value: value ?? null, sensitive: sensitive === true },
    ]),
  );
}
