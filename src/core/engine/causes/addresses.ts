/** From the address of an instance to its place in the configuration, which has no keys. */
import { valueAt, type Value } from '../../base/json/value';
import type { Input, Instance } from '../../model/input';
import { parseAddress } from './reference';

export type BlockName = Pick<Instance, 'module' | 'type' | 'name'>;

/** `module.a["x"].module.b` gives `a`, `b`. */
export function moduleCalls(module: string): string[] {
  return (parseAddress(module) ?? []).flatMap(({ name }, index) => (index % 2 ? [name] : []));
}

export function callAddress(calls: string[]): string {
  return calls.map((call) => `module.${call}`).join('.');
}

export function blockAddress({ module, type, name }: BlockName): string {
  return `${module && `${callAddress(moduleCalls(module))}.`}${type}.${name}`;
}

export function moduleCallOf(input: Input, calls: string[]): Value | undefined {
  const path = calls.flatMap((call, depth) => [depth === 0 ? 'root_module' : 'module', 'module_calls', call]);
  return calls.length > 0 ? valueAt(input.configuration, path) : undefined;
}
