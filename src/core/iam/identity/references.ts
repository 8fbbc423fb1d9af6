/** What the configuration says of a value that the plan does not know. */
import { configurationOf } from '../../cause/configuration';
import { sourcesOf, type Source } from '../../cause/follow';
import { instancesOf } from '../../cause/instances';
import { valueAt, type Value } from '../../json/value';
import type { InputChange } from '../../read/input';
import type { Resource } from './resources';

export function expressionOf({ unit, instance }: Resource, attribute: string): Value | undefined {
  return valueAt(configurationOf(unit.input).blockOf(instance), ['expressions', attribute]);
}

/** Variables and outputs are followed, and those that are null or empty left out. */
export function sourcesOfAttribute(resource: Resource, attribute: string): Source[] {
  const expression = expressionOf(resource, attribute);
  if (expression === undefined) return [];
  return sourcesOf(instancesOf(resource.unit.input), resource.instance as InputChange, expression);
}

/** The instances behind an attribute; `exact` where no variable or local adds to them. */
export function referredTo(resource: Resource, attribute: string): { addresses: string[]; exact: boolean } {
  const sources = sourcesOfAttribute(resource, attribute);
  const addresses = sources.flatMap((source) => {
    if (source.kind !== 'resource') return [];
    const { group, key } = source;
    const instances = key === undefined ? [...group.changes.values()] : [group.changes.get(key)];
    return instances.flatMap((instance) => instance?.address ?? []);
  });
  const exact = sources.every((source) => source.kind === 'resource' && source.group.changes.size > 0);
  return { addresses: [...new Set(addresses)], exact };
}
