/** About a second of work. */
export const STEPS_PER_VALUE = 2_000_000;

/** A plan's values share this much, and a little more for each, so that many costly values cannot add up to a hang. */
const SHARED_STEPS = 6_000_000;
const ADDED_STEPS_PER_VALUE = 5_000;

/** Not an `EvaluationError`, so `try` does not catch it. */
export class BudgetSpent extends Error {}

export class Budget {
  #forValue = STEPS_PER_VALUE;
  #forPlan = SHARED_STEPS;

  startValue(): void {
    this.#forValue = STEPS_PER_VALUE;
    this.#forPlan += ADDED_STEPS_PER_VALUE;
  }

  /** Call it before the work. What is refused is not charged. */
  spend(steps: number): void {
    if (steps > this.#forValue || steps > this.#forPlan) throw new BudgetSpent();
    this.#forValue -= steps;
    this.#forPlan -= steps;
  }
}
