/** A plan's `variables` and `configuration` carry no marks: the declarations say what is sensitive. */
import { isMap, listAt, member, valueAt, type Value } from '../../../base/json/value';
import type { Input } from '../../../model/input';
import { suspicionOf } from '../names';
import { gatherUnmarked } from './values';
import type { Vault } from './vault';

export function gatherConfiguration({ configuration, variables }: Input, vault: Vault): void {
  const root = member(configuration, 'root_module');
  for (const [name, given] of entriesOf(variables)) keepVariable(root, name, member(given, 'value'), vault);
  for (const [, provider] of entriesOf(member(configuration, 'provider_config'))) {
    gatherUnmarked(constantsOf(member(provider, 'expressions')), vault);
  }
  gatherModule(root, vault);
}

function gatherModule(module: Value | undefined, vault: Vault): void {
  for (const [name, declared] of entriesOf(member(module, 'variables'))) {
    keepVariable(module, name, member(declared, 'default'), vault);
  }
  for (const [, output] of entriesOf(member(module, 'outputs'))) {
    if (isDeclaredSecret(output)) vault.keep(valueAt(output, ['expression', 'constant_value']));
  }
  for (const resource of listAt(module, 'resources')) {
    // A write-only argument is null everywhere else in the plan, so no mark leads to its value.
    for (const [name, argument] of entriesOf(member(resource, 'expressions'))) {
      if (name.endsWith('_wo')) vault.keep(member(argument, 'constant_value'));
    }
    for (const provisioner of listAt(resource, 'provisioners')) {
      gatherUnmarked(constantsOf(member(provisioner, 'expressions')), vault);
    }
  }
  for (const [, call] of entriesOf(member(module, 'module_calls'))) {
    const child = member(call, 'module');
    for (const [name, argument] of entriesOf(member(call, 'expressions'))) {
      keepVariable(child, name, member(argument, 'constant_value'), vault);
    }
    gatherModule(child, vault);
  }
}

function keepVariable(module: Value | undefined, name: string, value: Value | undefined, vault: Vault): void {
  if (value === undefined) return;
  if (isDeclaredSecret(valueAt(module, ['variables', name]))) vault.keep(value);
  else gatherUnmarked(value, vault, { name, suspicion: suspicionOf(name) });
}

function isDeclaredSecret(declaration: Value | undefined): boolean {
  return member(declaration, 'sensitive') === true || member(declaration, 'ephemeral') === true;
}

/** A block's expressions as plain values. What is not a constant becomes null. */
function constantsOf(expression: Value | undefined): Value {
  if (Array.isArray(expression)) return expression.map(constantsOf);
  const constant = member(expression, 'constant_value');
  if (constant !== undefined) return constant;
  return isMap(expression)
    ? Object.fromEntries(entriesOf(expression).map(([key, each]) => [key, constantsOf(each)]))
    : null;
}

function entriesOf(value: Value | undefined): [string, Value][] {
  return isMap(value) ? Object.entries(value) : [];
}
