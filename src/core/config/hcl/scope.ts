import type { Value } from '../../base/json/value';
import type { Budget } from './budget';
import type { HclParser } from './syntax/tree';
import type { HclValue } from './values/value';

/** What all expressions of one plan share. */
export interface Environment {
  budget: Budget;
  parser: HclParser;
  planTimestamp?: string;
  /** The result of a call such as `provider::aws::arn_parse`. Nothing where only the provider can tell. */
  providerFunction?(name: string, args: Value[]): Value | undefined;
  /** Whether text that nothing marks is a secret by the name that it goes under. */
  isNamedSecret(name: string, text: string): boolean;
  /** Whether text holds a copy of a secret, or something of a credential's shape. */
  holdsSecret(text: string): boolean;
}

export interface Scope {
  environment: Environment;
  /** Resolves a reference's first names, such as `var` and `x`, and says how many it used. */
  resolve(names: string[]): { value: HclValue; used: number };
  bindings?: Binding;
  /** Inside `try` or `can`, where an error is an answer. Elsewhere, Terraform has shown by planning that there is none. */
  isTrying?: boolean;
}

interface Binding {
  name: string;
  value: HclValue;
  outer: Binding | undefined;
}

export function bind(scope: Scope, name: string, value: HclValue): Scope {
  const { environment, resolve, isTrying, bindings } = scope;
  return { environment, resolve, isTrying, bindings: { name, value, outer: bindings } };
}

export function boundValue({ bindings }: Scope, name: string): HclValue | undefined {
  let binding = bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding?.value;
}
