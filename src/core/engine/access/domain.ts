import type { Identity } from '../../model/access';
import type { JudgedUnit } from '../judge/unit';

/** One kind of access, such as a cloud's roles or its firewalls. */
export interface AccessDomain<Pool = unknown> {
  /** As in `--fail-on wider:ID`. */
  id: string;
  /**
   * A pool is all that feeds one principal, group or network, unchanged resources included. These are the pools that
   * the plan, or drift, may alter.
   */
  poolsOf(unit: JudgedUnit, section: 'plan' | 'drift'): Pool[];
  /** Before against after, with a row for each gain and loss. Nothing where no change touches the pool. */
  compare(pool: Pool): Identity | undefined;
}
