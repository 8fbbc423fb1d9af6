/** The resource types that give a role, a user or a group its policies. */
import type { Identity } from '../../../../model/access';

export type Kind = Identity['kind'];
export const KINDS: Kind[] = ['role', 'user', 'group'];

/** What an identity holds: managed policies by ARN, inline policies by name, and a user's groups by name. */
export type Family = 'managed' | 'inline' | 'group';

export interface LinkType {
  kind: Kind;
  /** The attribute that names the identity, or several. */
  grantee: string;
  family: Family;
  /** The attribute that names what it holds. */
  attribute: string;
  /** A `single` adds to whatever else is there. The other two hold the whole list, and remove what it leaves out. */
  style: 'single' | 'exclusive' | 'argument';
}

function linkType(kind: Kind, grantee: string, family: Family, attribute: string, style: LinkType['style']): LinkType {
  return { kind, grantee, family, attribute, style };
}

export const ROLE_ARGUMENTS = [
  linkType('role', 'name', 'managed', 'managed_policy_arns', 'argument'),
  linkType('role', 'name', 'inline', 'inline_policy', 'argument'),
];

export const LINK_TYPES = new Map<string, LinkType[]>([
  ...KINDS.flatMap((kind): [string, LinkType[]][] => [
    [`aws_iam_${kind}_policy`, [linkType(kind, kind, 'inline', 'name', 'single')]],
    [`aws_iam_${kind}_policy_attachment`, [linkType(kind, kind, 'managed', 'policy_arn', 'single')]],
    [`aws_iam_${kind}_policies_exclusive`, [linkType(kind, `${kind}_name`, 'inline', 'policy_names', 'exclusive')]],
    [
      `aws_iam_${kind}_policy_attachments_exclusive`,
      [linkType(kind, `${kind}_name`, 'managed', 'policy_arns', 'exclusive')],
    ],
  ]),
  ['aws_iam_policy_attachment', KINDS.map((kind) => linkType(kind, `${kind}s`, 'managed', 'policy_arn', 'single'))],
  ['aws_iam_user_group_membership', [linkType('user', 'user', 'group', 'groups', 'single')]],
  ['aws_iam_group_membership', [linkType('user', 'users', 'group', 'group', 'single')]],
]);

export function namesSeveral({ grantee, kind }: LinkType): boolean {
  return grantee === `${kind}s`;
}
