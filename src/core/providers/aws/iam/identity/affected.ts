/** A cheap filter for the identities that a change may affect. In a large plan, most are not affected. */
import { asList, member } from '../../../../base/json/value';
import { textOf } from '../../../../engine/access/resource';
import type { Attachment, Grantee, IdentityIndex } from './grantees';
import { altersAccess } from './resources';

export function affectedIn({ grantees, policies }: IdentityIndex): Grantee[] {
  const isEdited = (arn: unknown): boolean =>
    typeof arn === 'string' &&
    (policies.resourceOf(arn, 'before') ?? policies.resourceOf(arn, 'after'))?.change !== undefined;
  const reaches = ({ resource, type }: Attachment): boolean =>
    type.family === 'group' ||
    altersAccess(resource) ||
    (type.family === 'managed' && asList(member(resource.before, type.attribute)).some(isEdited));
  return grantees.filter(
    ({ resource, attachments }) =>
      attachments.some(reaches) ||
      (resource && (altersAccess(resource) || isEdited(textOf(resource.before, 'permissions_boundary')))),
  );
}
