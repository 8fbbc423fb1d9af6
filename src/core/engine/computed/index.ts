/**
 * The "computed values" stage: evaluates a saved plan's source to fill in what the plan calls "known after apply".
 * Later stages see a computed value as any known one. Import this file dynamically.
 */
import { marksAnything, withUnknowns, type Mask } from '../../base/json/mask';
import { holdsUnknown, UNKNOWN } from '../../base/json/placeholder';
import { isMap, put, type Value, type ValueMap } from '../../base/json/value';
import { Budget, BudgetSpent } from '../../config/hcl/budget';
import type { ModuleSources } from '../../config/hcl/modules';
import { orUnknown } from '../../config/hcl/named-values';
import { toPlan } from '../../config/hcl/values/json';
import { stepsOf, suppliersOf } from '../../config/hcl/values/marks';
import {
  entriesOf,
  isMapping,
  isSequence,
  NULL,
  summaryOf,
  unknown,
  type HclValue,
} from '../../config/hcl/values/value';
import { WHOLE_OUTPUT, type ComputedAttribute } from '../../model/computed';
import type { Input, InputChange } from '../../model/input';
import { isCredential, suspicionOf } from '../secrets/names';
import type { Secrets } from '../secrets/types';
import { fill } from './fill';
import { PlanValues, type ComputeSetup } from './plan-values';

const TOO_COSTLY = 'it takes more work than Plansift allows for one value';

/** One attribute or output, as a plan would have it. */
interface Result extends ComputedAttribute {
  sensitive: Mask;
}

export function withComputedValues(input: Input, sources: ModuleSources, setup: ComputeSetup, secrets: Secrets): Input {
  const { saved } = input;
  if (!saved) return input;
  const budget = new Budget();
  const values = new PlanValues(input, saved, sources, setup, {
    budget,
    parser: sources.parser,
    planTimestamp: saved.timestamp,
    providerFunction(name, args) {
      const [, provider, own = ''] = name.split('::');
      const functions = setup.dataSources.of(`${provider}_`)?.functions;
      return functions && Object.hasOwn(functions, own) ? functions[own]?.(...args) : undefined;
    },
    isNamedSecret: (name, text) => isCredential(suspicionOf(name), text),
    holdsSecret: (text) => secrets.foundIn(text),
  });

  /** The value, or an unknown that says why there is none. */
  const attempt = (compute: () => HclValue): HclValue => {
    budget.startValue();
    try {
      const value = orUnknown(compute);
      budget.spend(summaryOf(value).size);
      return value;
    } catch (error) {
      // A chain of references can be deeper than the stack.
      if (error instanceof BudgetSpent || error instanceof RangeError) return unknown(TOO_COSTLY);
      throw error;
    }
  };

  const computeResource = (change: InputChange): InputChange => {
    if (change.mode !== 'managed' || !isOpen(change)) return change;
    const resource = values.resource(change);
    const results = new Map<string, Result>();
    for (const name of Object.keys(resource.planned).filter((key) => resource.isUnknownInPlan(key))) {
      let isConfigured = true;
      const value = attempt(() => {
        isConfigured = resource.isConfigured(name);
        return resource.attribute(name);
      });
      const result = describe(value);
      if (isConfigured) results.set(name, result);
      else if (!result.obstacle) results.set(name, { ...result, followsArguments: true });
    }
    return withResults(change, results);
  };

  const computeOutput = (change: InputChange): InputChange => {
    if (!isOpen(change)) return change;
    const planned = withUnknowns(change.after, change.afterUnknown) ?? null;
    const place = { old: change.before, sensitive: change.afterSensitive, facts: undefined, field: [] };
    const value = attempt(() =>
      fill(planned, values.root.output(change.name), place, { budget, isUntyped: true, unset: () => NULL }),
    );
    return withResults(change, new Map([[WHOLE_OUTPUT, describe(value)]]));
  };

  return { ...input, changes: input.changes.map(computeResource), outputs: input.outputs.map(computeOutput) };
}

function isOpen({ afterUnknown, deferred }: InputChange): boolean {
  return deferred === undefined && marksAnything(afterUnknown);
}

function describe(value: HclValue): Result {
  const { marks, firstUnknown } = summaryOf(value);
  return {
    value: toPlan(value),
    sensitive: sensitiveMask(value),
    lookups: [...(marks?.lookups ?? [])].sort(),
    obstacle: firstUnknown?.obstacle,
    steps: () => stepsOf(marks),
    suppliers: () => suppliersOf(marks),
  };
}

function sensitiveMask(value: HclValue): Value {
  if (value.marks?.sensitive || !summaryOf(value).marks?.sensitive) return Boolean(value.marks?.sensitive);
  if (isSequence(value)) return value.items.map(sensitiveMask);
  return isMapping(value) && Object.fromEntries(entriesOf(value).map(([key, entry]) => [key, sensitiveMask(entry)]));
}

/** A string that lacks a part is unknown as a whole. */
function unknownMask(value: Value): Value {
  if (!holdsUnknown(value)) return false;
  if (Array.isArray(value)) return value.map(unknownMask);
  return !isMap(value) || Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, unknownMask(entry)]));
}

function withoutUnknowns(value: Value): Value {
  if (!holdsUnknown(value)) return value;
  if (Array.isArray(value)) return value.map(withoutUnknowns);
  return isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, withoutUnknowns(entry)]))
    : null;
}

function withResults(change: InputChange, results: Map<string, Result>): InputChange {
  const computed = { unknown: change.afterUnknown, attributes: results };
  // Where nothing came of it, the plan's own parts are the better ones.
  const filled = [...results].filter(([, { value, sensitive }]) => value !== UNKNOWN || sensitive === true);
  const replaced = (own: Mask, read: (result: Result) => Mask): Value => {
    if (change.mode === 'output') return (filled[0] ? read(filled[0][1]) : own) ?? null;
    const copy: ValueMap = isMap(own) ? { ...own } : {};
    for (const [name, result] of filled) put(copy, name, read(result) ?? null);
    return copy;
  };
  const { after, afterUnknown, afterSensitive } = change;
  // V8 copies an object many times slower when a spread gains a key.
  return Object.assign({}, change, {
    computed,
    after: replaced(after, ({ value }) => withoutUnknowns(value)),
    afterUnknown: replaced(afterUnknown, ({ value }) => unknownMask(value)),
    afterSensitive: afterSensitive === true || replaced(afterSensitive, ({ sensitive }) => sensitive),
  });
}
