/** What every part of one search shares: how it reads the policies, and how many steps it has left. */

/** AWS's documentation leaves some matching open. The usual reading gives the direction; `same` must hold under all. */
export interface Reading {
  /** Where a `*` in a resource may cross a colon. */
  stars: 'anywhere' | 'sixth-field' | 'segment-end';
  /**
   * `named`: allowing an account does not name its roles.
   * `strict`: a NotPrincipal spares only those it names, and `{"AWS":"*"}` is not every caller, except to S3.
   */
  principals: 'usual' | 'named' | 'strict' | 'strict-s3';
  /** A key that is tested as a number, a date, an address or a Boolean may hold any text, and `True` is not `true`. */
  illTyped: boolean;
}

export const USUAL_READING: Reading = { stars: 'anywhere', principals: 'usual', illTyped: false };

export class OutOfSteps extends Error {}

/** Counts steps and not time, so that answers repeat. */
export class Budget {
  constructor(public left: number) {}

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new OutOfSteps();
  }
}

export interface Search {
  reading: Reading;
  budget: Budget;
}
