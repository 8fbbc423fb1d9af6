/** A permissions boundary caps whatever the policies grant. */
import { UNKNOWN } from '../../../../base/json/placeholder';
import { member } from '../../../../base/json/value';
import { textOf, type Resource } from '../../../../engine/access/resource';
import type { Access } from '../../../../model/access';
import type { CompareSets } from './access';
import { sameDocument, type PolicyDocument } from './documents';
import type { Grantee } from './grantees';

export interface BoundaryChange {
  access: Access;
  changedBy: Resource;
  documents: PolicyDocument[];
}

const ATTRIBUTE = 'permissions_boundary';

export function boundaryChange(
  { resource, identities }: Grantee,
  compareSets: CompareSets,
): BoundaryChange | undefined {
  if (!resource?.before || !resource.after) return undefined;
  const [was, is] = [member(resource.before, ATTRIBUTE) || '', member(resource.after, ATTRIBUTE) || ''];
  if (!was && !is) return undefined;
  if (!was || !is) return { access: is ? 'narrower' : 'wider', changedBy: resource, documents: [] };
  const before = identities.policies.documentOf(textOf(resource.before, ATTRIBUTE) ?? '', 'before');
  const after = identities.policies.documentOf(textOf(resource.after, ATTRIBUTE) ?? '', 'after');
  const kept = was === is && is !== UNKNOWN;
  if (kept && (!before || !after || sameDocument(before, after))) return undefined;
  const changedBy = kept && after ? after.resource : resource;
  if (before?.text === undefined || after?.text === undefined) return { access: 'undecided', changedBy, documents: [] };
  return { access: compareSets([before.text], [after.text], 'ceiling').access, changedBy, documents: [before, after] };
}
