/** A grant that is not written as a policy, put as a policy's statement so that the same comparison serves both. */
import { exactDigits } from '../../../base/json/placeholder';
import { isMap, valueAt, type Path, type Value, type ValueMap } from '../../../base/json/value';

export type StatementsOf = (values: Value) => ValueMap[];

/** Plan text leaves out an attribute that is the same on both sides. */
const NOT_SHOWN = '(not shown)';

/** The value, or the members of a list. Placeholders count. */
export function textsAt(values: Value | undefined, ...path: Path): string[] {
  return [valueAt(values, path)]
    .flat()
    .flatMap((each) =>
      each == null || each === '' || typeof each === 'object' ? [] : (exactDigits(each) ?? String(each)),
    );
}

/** The first of these attributes that is set. */
export function firstOf(values: Value | undefined, ...attributes: string[]): string {
  return attributes.flatMap((attribute) => textsAt(values, attribute))[0] ?? NOT_SHOWN;
}

export function allOf(values: Value | undefined, attribute: string): string[] {
  return valueAt(values, [attribute]) === undefined ? [NOT_SHOWN] : textsAt(values, attribute);
}

export type Tests = [operator: string, key: string, values: string[]][];

/** Tests without a value are left out. */
export function allow(principal: string, actions: string[], resources: string[], tests: Tests = []): ValueMap {
  const Condition: ValueMap = {};
  for (const [operator, key, values] of tests) {
    const block = Condition[operator];
    if (values.length > 0) Condition[operator] = { ...(isMap(block) && block), [key]: values };
  }
  const type = /^[\w.-]+\.amazon(aws)?\.com(\.cn)?$/.test(principal) ? 'Service' : 'AWS';
  return { Effect: 'Allow', Principal: { [type]: principal }, Action: actions, Resource: resources, Condition };
}
