/** What a domain of access finds while it compares, as a finding. */
import type { Finding } from '../../model/finding';
import type { ChangeAlert } from '../access/domain';
import { newly } from './wording';

export function findingOfAlert({ id, change, severity, title, does, fix }: ChangeAlert): Finding {
  const { address, unit } = change;
  const message = id === 'exclusive-detach' ? `${address} will ${does}.` : newly(change, does);
  return { id, address, unit, severity, title, message, fix: { text: fix }, changeIds: [change.id] };
}
