/** What a block depends on, by the references of the configuration. */
import { oncePer, remember } from '../base/collections';
import { blockReferences, referencesIn, repetitionReferences, type Block } from '../model/configuration';
import type { Instance } from '../model/input';
import { parseReference, type Reference } from '../model/reference';
import type { CalledModule } from './module';
import { configAddress, declarationOf } from './module-instance';
import type { PlanIndex } from './plan-index';

/** Whether Terraform finishes `target` before `consumer`, by any chain of references. Nothing if it cannot tell. */
export function dependsOn(index: PlanIndex, consumer: Instance, target: Instance): boolean | undefined {
  const block = index.instancesOf(consumer);
  const declaration = declarationOf(block);
  if (!declaration) return undefined;
  const wanted = configAddress(index.instancesOf(target));
  const upstream = remember(upstreamByBlock(block.module.config), declaration, () =>
    upstreamOf(block.module.config, allReferences(declaration), true),
  );
  if (upstream.resources.has(wanted)) return true;
  const recorded = index.recordedDependencies(consumer);
  if (!recorded) return upstream.partial ? undefined : false;
  if (!recorded.includes(wanted)) return false;
  // The state also keeps dependencies that the new configuration has dropped.
  return upstream.partial || undefined;
}

const upstreamByBlock = oncePer<CalledModule, Map<Block, Upstream>>(() => new Map());

export interface Upstream {
  /** Addresses without keys, nearest first. */
  resources: Set<string>;
  /** A local or a missing block hides some. */
  partial: boolean;
}

function allReferences(block: Block | undefined): Reference[] {
  return blockReferences(block).concat(block?.dependsOn ?? []);
}

/** Every resource that these references lead to. `withCalls` adds what the enclosing module calls wait for. */
export function upstreamOf(start: CalledModule, references: Reference[], withCalls: boolean): Upstream {
  const upstream: Upstream = { resources: new Set(), partial: false };
  const queue: [CalledModule, Reference[]][] = [[start, references]];
  const entered = new Set<CalledModule>();
  const seen = new Set<string>();

  const enter = (module: CalledModule): void => {
    for (let at = module; at.parent && !entered.has(at); at = at.parent) {
      entered.add(at);
      queue.push([at.parent, (at.call?.dependsOn ?? []).concat(repetitionReferences(at.call))]);
    }
  };
  const visit = (module: CalledModule, { kind, name, rest }: Reference): void => {
    const output = kind === 'module' ? rest[0] : undefined;
    const id = `${module.prefix} ${kind} ${name} ${output}`;
    if (seen.has(id)) return;
    seen.add(id);
    if (kind === 'local') upstream.partial = true;
    else if (kind === 'var' && module.parent) queue.push([module.parent, referencesIn(module.argument(name))]);
    else if (kind === 'resource') {
      const block = module.resource(name);
      upstream.resources.add(module.prefix + name);
      upstream.partial ||= block === undefined;
      queue.push([module, allReferences(block)]);
    } else if (kind === 'module') {
      const child = module.child(name);
      upstream.partial ||= child.module === undefined;
      enter(child);
      queue.push([child, output === undefined ? contentsOf(child) : allReferences(child.output(String(output)))]);
    }
  };

  if (withCalls) enter(start);
  for (const [module, found] of queue) for (const reference of found) visit(module, reference);
  return upstream;
}

function contentsOf(module: CalledModule): Reference[] {
  const names = [...module.namesOf('resources'), ...module.namesOf('calls').map((name) => `module.${name}`)];
  return names
    .map(parseReference)
    .concat(module.namesOf('outputs').flatMap((name) => allReferences(module.output(name))));
}
