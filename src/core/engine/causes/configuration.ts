import { remember } from '../../base/collections';
import { member, type Value } from '../../base/json/value';
import type { Input, Instance } from '../../model/input';
import { blockOfGroup, configAddress, instancesOf, type Group } from './instances';
import { blockReferences, repetitionReferences, type ModuleConfig } from './modules';
import { dependsOnOf, parseReference, referencesIn, type Reference } from './reference';

export interface Configuration {
  /** The resource's entry in `configuration`, or a root output's. */
  blockOf(instance: Instance): Value | undefined;
  /** Whether Terraform finishes `target` before `consumer`, by any chain of references. Nothing if it cannot tell. */
  dependsOn(consumer: Instance, target: Instance): boolean | undefined;
}

const cache = new WeakMap<Input, Configuration>();

export function configurationOf(input: Input): Configuration {
  return remember(cache, input, () => indexConfiguration(input));
}

function indexConfiguration(input: Input): Configuration {
  const closures = new Map<string, Upstream>();
  return {
    blockOf: (instance) => (input.configuration === undefined ? undefined : instancesOf(input).blockOf(instance)),

    dependsOn(consumer, target) {
      const instances = instancesOf(input);
      const group = instances.groupOf(consumer);
      const wanted = configAddress(instances.groupOf(target));
      const upstream = remember(closures, configAddress(group), () => upstreamOfBlock(group));
      if (upstream.resources.has(wanted)) return true;
      if (blockOfGroup(group) === undefined) return undefined;
      const recorded = instances.recordedDependencies(consumer);
      if (!recorded) return upstream.partial ? undefined : false;
      if (!recorded.includes(wanted)) return false;
      // The state also keeps dependencies that the new configuration has dropped.
      return upstream.partial || undefined;
    },
  };
}

export interface Upstream {
  /** Addresses without keys, nearest first. */
  resources: Set<string>;
  /** A local or a missing block hides some. */
  partial: boolean;
}

function upstreamOfBlock(group: Group): Upstream {
  const block = blockOfGroup(group);
  return upstreamOf(group.place.config, blockReferences(block).concat(dependsOnOf(block)), true);
}

/** Every resource that these references lead to. `withCalls` adds what the enclosing module calls wait for. */
export function upstreamOf(start: ModuleConfig, references: Reference[], withCalls: boolean): Upstream {
  const upstream: Upstream = { resources: new Set(), partial: false };
  const queue: [ModuleConfig, Reference[]][] = [[start, references]];
  const entered = new Set<ModuleConfig>();
  const seen = new Set<string>();

  const enter = (module: ModuleConfig): void => {
    for (let at = module; at.parent && !entered.has(at); at = at.parent) {
      entered.add(at);
      queue.push([at.parent, dependsOnOf(at.call).concat(repetitionReferences(at.call))]);
    }
  };
  const visit = (module: ModuleConfig, { kind, name, rest }: Reference): void => {
    const output = kind === 'module' ? rest[0] : undefined;
    const id = `${module.prefix} ${kind} ${name} ${output}`;
    if (seen.has(id)) return;
    seen.add(id);
    if (kind === 'local') upstream.partial = true;
    else if (kind === 'var' && module.parent) queue.push([module.parent, referencesIn(module.argument(name))]);
    else if (kind === 'resource') {
      const block = module.blocks.get(name);
      upstream.resources.add(module.prefix + name);
      upstream.partial ||= block === undefined;
      queue.push([module, blockReferences(block).concat(dependsOnOf(block))]);
    } else if (kind === 'module') {
      const child = module.child(name);
      upstream.partial ||= child.body === undefined;
      enter(child);
      queue.push([child, output === undefined ? contentsOf(child) : outputReferences(child, String(output))]);
    }
  };

  if (withCalls) enter(start);
  for (const [module, found] of queue) for (const reference of found) visit(module, reference);
  return upstream;
}

function outputReferences(module: ModuleConfig, name: string): Reference[] {
  const output = module.output(name);
  return referencesIn(member(output, 'expression')).concat(dependsOnOf(output));
}

function contentsOf(module: ModuleConfig): Reference[] {
  const names = [...module.blocks.keys(), ...module.namesOf('module_calls').map((name) => `module.${name}`)];
  return names.map(parseReference).concat(module.namesOf('outputs').flatMap((name) => outputReferences(module, name)));
}
