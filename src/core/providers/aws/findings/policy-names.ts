/** How findings name an identity's policies and their owners, without quoting a sensitive value. */
import { isMarked } from '../../../engine/access/resource';
import { inWords } from '../../../engine/findings/wording';
import type { Claim } from '../iam/identity/claims';
import type { Grantee } from '../iam/identity/grantees';

export function policyNames(keys: string[], claims: Claim[]): string {
  const inline = claims[0]?.attachment.type.family === 'inline';
  const noun = `${inline ? 'inline ' : ''}${keys.length === 1 ? 'policy' : 'policies'}`;
  if (claims.some(({ attachment }) => isMarked(attachment.resource, attachment.type.attribute)))
    return `${keys.length} sensitive ${noun}`;
  return `the ${noun} ${inWords(keys.map((key) => (inline ? JSON.stringify(key) : key)))}`;
}

/** `here` is the unit that the finding is reported in. */
export function ownerName({ attachment }: Claim, here: string | undefined): string {
  const { instance, unit } = attachment.resource;
  const name =
    attachment.type.style === 'argument' ? `${attachment.type.attribute} of ${instance.address}` : instance.address;
  return unit.input.unit === here ? name : `${name} (in ${unit.input.unit})`;
}

export function granteeName({ address, kind, name, resource }: Grantee): string {
  return resource || address.startsWith(`${kind}/${name}`) ? address : `its ${kind}`;
}

export function changeIdsOf(claims: Claim[]): string[] {
  return [...new Set(claims.flatMap(({ attachment }) => attachment.resource.change?.id ?? []))];
}
