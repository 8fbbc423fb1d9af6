/** A plan's variables and configuration carry no marks: the declarations say what is sensitive. */
import type { Value } from '../../../base/json/value';
import { constantOf, itemsIn, type BodyItem, type Module, type Secrecy } from '../../../model/configuration';
import type { Input } from '../../../model/input';
import { suspicionOf } from '../names';
import type { SecretCollector } from './collector';
import { gatherUnmarked } from './values';

export function gatherConfiguration({ configuration, variables }: Input, collector: SecretCollector): void {
  for (const [name, value] of variables ?? []) keepVariable(configuration?.root, name, value, collector);
  if (!configuration) return;
  for (const { body } of configuration.providers.values()) gatherUnmarked(constantsOf(body), collector);
  const modules = new Set([configuration.root]);
  for (const module of modules) {
    gatherModule(module, collector);
    for (const call of module.calls.values()) if (call.module) modules.add(call.module);
  }
}

function gatherModule(module: Module, collector: SecretCollector): void {
  for (const [name, declared] of module.variables) keepVariable(module, name, declared.default, collector);
  for (const output of module.outputs.values()) {
    if (isDeclaredSecret(output)) collector.keep(constantOf(output.body.get('value')));
  }
  for (const { body, provisioners } of module.resources.values()) {
    // A write-only argument is null everywhere else in the plan, so no mark leads to its value.
    for (const name of body.names()) if (name.endsWith('_wo')) collector.keep(constantOf(body.get(name)));
    for (const provisioner of provisioners) gatherUnmarked(constantsOf(provisioner), collector);
  }
  for (const call of module.calls.values()) {
    for (const [name, argument] of itemsIn(call.body)) keepVariable(call.module, name, constantOf(argument), collector);
  }
}

function keepVariable(
  module: Module | undefined,
  name: string,
  value: Value | undefined,
  collector: SecretCollector,
): void {
  if (value === undefined) return;
  if (isDeclaredSecret(module?.variables.get(name))) collector.keep(value);
  else gatherUnmarked(value, collector, { name, suspicion: suspicionOf(name) });
}

function isDeclaredSecret(declaration: Secrecy | undefined): boolean {
  return declaration !== undefined && (declaration.sensitive || declaration.ephemeral);
}

/** A block's expressions as plain values. What is not a constant becomes null. */
function constantsOf(item: BodyItem): Value {
  if (Array.isArray(item)) return item.map(constantsOf);
  if (item.kind === 'expression') return item.constant ?? null;
  return Object.fromEntries(itemsIn(item).map(([name, each]) => [name, constantsOf(each)]));
}
