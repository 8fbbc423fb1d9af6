import type { InputChange } from '../../model/input';
import type { Step } from '../../model/source';
import { attempt } from './evaluate';
import { EvaluationError, marked, unknown, withMarks, type HclValue } from './values/value';

/** Values that are computed once, when first asked for. An error stops here, so that no `try` elsewhere catches it. */
export class NamedValues {
  readonly #values = new Map<unknown, HclValue | undefined>();

  get(key: unknown, compute: () => HclValue): HclValue {
    if (this.#values.has(key)) return this.#values.get(key) ?? unknown('it depends on itself');
    this.#values.set(key, undefined);
    try {
      const value = orUnknown(compute);
      this.#values.set(key, value);
      return value;
    } catch (error) {
      // Another value, with a budget of its own, may get further.
      this.#values.delete(key);
      throw error;
    }
  }
}

export function orUnknown(compute: () => HclValue): HclValue {
  const result = attempt(compute);
  return result instanceof EvaluationError ? marked(unknown(result.reason), result.marks) : result;
}

/** Notes that the value came through this expression. */
export function through(value: HclValue, step: Step, supplier?: InputChange): HclValue {
  const { marks } = value;
  return withMarks(value, {
    sensitive: marks?.sensitive,
    lookups: marks?.lookups,
    step,
    supplier,
    earlier: marks && [marks],
  });
}
