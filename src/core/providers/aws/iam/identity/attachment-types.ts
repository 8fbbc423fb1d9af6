/** The resource types that give a role, a user or a group its policies. */
import type { Identity } from '../../../../model/access';

export type IdentityKind = Identity['kind'];
export const IDENTITY_KINDS: IdentityKind[] = ['role', 'user', 'group'];

/** What an identity holds: managed policies by ARN, inline policies by name, and a user's groups by name. */
export type Family = 'managed' | 'inline' | 'group';

export interface AttachmentType {
  kind: IdentityKind;
  /** The attribute that names the identity, or several. */
  grantee: string;
  family: Family;
  /** The attribute that names what it holds. */
  attribute: string;
  /** A `single` adds to whatever else is there. The other two hold the whole list, and remove what it leaves out. */
  style: 'single' | 'exclusive' | 'argument';
}

function attachmentType(
  kind: IdentityKind,
  grantee: string,
  family: Family,
  attribute: string,
  style: AttachmentType['style'],
): AttachmentType {
  return { kind, grantee, family, attribute, style };
}

export const ROLE_ARGUMENTS = [
  attachmentType('role', 'name', 'managed', 'managed_policy_arns', 'argument'),
  attachmentType('role', 'name', 'inline', 'inline_policy', 'argument'),
];

export const ATTACHMENT_TYPES = new Map<string, AttachmentType[]>([
  ...IDENTITY_KINDS.flatMap((kind): [string, AttachmentType[]][] => [
    [`aws_iam_${kind}_policy`, [attachmentType(kind, kind, 'inline', 'name', 'single')]],
    [`aws_iam_${kind}_policy_attachment`, [attachmentType(kind, kind, 'managed', 'policy_arn', 'single')]],
    [
      `aws_iam_${kind}_policies_exclusive`,
      [attachmentType(kind, `${kind}_name`, 'inline', 'policy_names', 'exclusive')],
    ],
    [
      `aws_iam_${kind}_policy_attachments_exclusive`,
      [attachmentType(kind, `${kind}_name`, 'managed', 'policy_arns', 'exclusive')],
    ],
  ]),
  [
    'aws_iam_policy_attachment',
    IDENTITY_KINDS.map((kind) => attachmentType(kind, `${kind}s`, 'managed', 'policy_arn', 'single')),
  ],
  ['aws_iam_user_group_membership', [attachmentType('user', 'user', 'group', 'groups', 'single')]],
  ['aws_iam_group_membership', [attachmentType('user', 'users', 'group', 'group', 'single')]],
]);

export function namesSeveralIdentities({ grantee, kind }: AttachmentType): boolean {
  return grantee === `${kind}s`;
}
