import type { JudgedUnit } from '../../analysis';
import type { Catalogue } from '../catalogue';
import type { Identity } from '../types';

/** Every role, user and group that changes, as yet without a comparison. */
export function identitiesOf(unit: JudgedUnit, _catalogue: Catalogue | undefined): Identity[] {
  return [...unit.changes.values()].flatMap(({ id, type, address, section }): Identity[] => {
    const kind = /^aws_iam_(role|user|group)$/.exec(type)?.[1] as Identity['kind'] | undefined;
    if (!kind || section !== 'plan') return [];
    const reason = 'Its policies were not compared.';
    return [
      { address, unit: unit.input.unit, kind, changeIds: [id], access: 'undecided', reason, gained: [], lost: [] },
    ];
  });
}
