import type { JudgedUnit } from '../analysis';
import type { Catalogue } from '../iam/catalogue';
import type { Identity } from '../iam/types';
import type { SourceKind } from '../review/types';
import { dataLoss } from './data-loss';
import type { Finding, FindingId } from './types';

export function findingsOf(units: JudgedUnit[], _identities: Identity[], _catalogue: Catalogue | undefined): Finding[] {
  return units.flatMap(dataLoss);
}

/** What a gate may ask of this kind of input. */
export function answerableBy(kind: SourceKind): FindingId[] {
  return kind === 'state' ? [] : ['data-loss'];
}
