import type { Domain, Identity, PolicyChange } from '../../model/access';
import type { Finding } from '../../model/finding';
import type { Change } from '../../model/review';
import type { JudgedUnit } from '../judge/unit';

/** One kind of access, such as a cloud's roles or its firewalls. Several providers may each have a part of one. */
export interface AccessDomain {
  id: Domain;
  /**
   * Compares, before against after, each pool that the plan or drift may alter. A pool is all that feeds one principal,
   * group or network, unchanged resources included.
   */
  compare(unit: JudgedUnit, section: 'plan' | 'drift'): Compared;
}

export interface Compared {
  /** One for each pool that a change touches, with a row for each gain and loss. */
  identities: Identity[];
  /** Each change's share of that, where no policy of its own says it. */
  answers?: [Change, PolicyChange][];
  alerts?: ChangeAlert[];
}

/** A danger that the comparison shows. It becomes a finding. */
export interface ChangeAlert extends Pick<Finding, 'id' | 'severity' | 'title'> {
  change: Change;
  /** Completes "RESOURCE newly …", or for `exclusive-detach` "RESOURCE will …". */
  does: string;
  fix: string;
}
