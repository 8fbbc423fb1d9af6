/** The `depends_on` line that makes one resource wait for others, and the block that it belongs in. */
import { configurationOf } from '../cause/configuration';
import { listAt, valueAt, type Value } from '../json/value';
import type { Input, Instance } from '../read/input';

export type Place = Pick<Instance, 'module' | 'type' | 'name'>;

export interface Ordering {
  /** The block's address in the configuration: the resource itself, or a module call around it. */
  block: string;
  isModuleCall: boolean;
  /** With whatever the block already depends on. */
  line: string;
}

/** `module.a["x"].module.b` gives `a`, `b`. */
export function moduleCalls(module: string): string[] {
  return [...module.matchAll(/module\.([^.[]+)(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?/g)].map((match) => match[1] ?? '');
}

export function blockAddress({ module, type, name }: Place): string {
  return [...moduleCalls(module).map((call) => `module.${call}`), `${type}.${name}`].join('.');
}

export function moduleCallOf(input: Input, calls: string[]): Value | undefined {
  const path = calls.flatMap((call, depth) => [depth === 0 ? 'root_module' : 'module', 'module_calls', call]);
  return calls.length > 0 ? valueAt(input.configuration, path) : undefined;
}

/** `depends_on` can name only what is declared beside its block, so it goes where the paths of all parties part. */
export function orderAfter(input: Input, consumer: Instance, targets: Place[]): Ordering {
  const calls = moduleCalls(consumer.module);
  const shared = targets.reduce((depth, { module }) => {
    const others = moduleCalls(module);
    const parting = calls.findIndex((call, index) => call !== others[index]);
    return parting < 0 ? depth : Math.min(depth, parting);
  }, calls.length);
  const names = targets.map(({ module, type, name }) => {
    const call = moduleCalls(module)[shared];
    return call === undefined ? `${type}.${name}` : `module.${call}`;
  });
  const isModuleCall = shared < calls.length;
  const around = calls.slice(0, shared + 1);
  const block = isModuleCall ? moduleCallOf(input, around) : configurationOf(input).blockOf(consumer);
  const written = listAt(block, 'depends_on').filter((name) => typeof name === 'string');
  return {
    block: isModuleCall ? around.map((call) => `module.${call}`).join('.') : blockAddress(consumer),
    isModuleCall,
    line: `depends_on = [${[...new Set([...written, ...names])].join(', ')}]`,
  };
}
