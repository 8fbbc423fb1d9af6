import type { InputChange, Instance } from '../model/input';

/** A change without values, for a reader to fill in. All have one shape, which keeps large inputs fast. */
export function blankChange(instance: Instance, actions: string[]): InputChange {
  return {
    address: instance.address,
    deposed: instance.deposed,
    module: instance.module,
    mode: instance.mode,
    type: instance.type,
    name: instance.name,
    index: instance.index,
    provider: instance.provider,
    providerConfig: instance.providerConfig,
    actions,
    reason: undefined,
    previousAddress: undefined,
    importing: undefined,
    replacePaths: undefined,
    before: null,
    after: null,
    afterUnknown: undefined,
    beforeSensitive: undefined,
    afterSensitive: undefined,
  };
}
