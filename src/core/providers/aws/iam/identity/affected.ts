/** A quick first look that spares the identities which no change can reach. Most of a large plan's are such. */
import { member } from '../../../../base/json/value';
import type { Directory, Grantee, Link } from './grantees';
import { altersAccess, textOf } from './resources';

export function affectedIn({ grantees, policies }: Directory): Grantee[] {
  const isEdited = (arn: unknown): boolean =>
    typeof arn === 'string' &&
    (policies.resourceOf(arn, 'before') ?? policies.resourceOf(arn, 'after'))?.change !== undefined;
  const reaches = ({ resource, type }: Link): boolean =>
    type.family === 'group' ||
    altersAccess(resource) ||
    (type.family === 'managed' && [member(resource.before, type.attribute)].flat().some(isEdited));
  return grantees.filter(
    ({ resource, links }) =>
      links.some(reaches) ||
      (resource && (altersAccess(resource) || isEdited(textOf(resource.before, 'permissions_boundary')))),
  );
}
