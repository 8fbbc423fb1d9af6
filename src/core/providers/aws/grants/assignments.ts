/** Resources that give someone a role, a membership or a share. What that allows is named, and not spelled out. */
import { isMap, listAt, member, type Value } from '../../../base/json/value';
import { allow, firstOf, textsAt, type StatementsOf } from './statement';

/** `who` and `where` name attributes: the first of `who` that is set, and all of `where`. */
function assignment(who: string, what: string, where: string): StatementsOf {
  return (values) => {
    const place = where.split(' ').map((attribute) => firstOf(values, attribute));
    return [allow(firstOf(values, ...who.split(' ')), [what], [place.join(' / ')])];
  };
}

const accountAssignment: StatementsOf = (values) =>
  assignment('principal_id', `the permission set ${firstOf(values, 'permission_set_arn')}`, 'target_id')(values);

const eksAccessEntry: StatementsOf = (values) => {
  const roles = [
    `${firstOf(values, 'type')} sign-in`,
    ...textsAt(values, 'kubernetes_groups').map((group) => `the Kubernetes group ${group}`),
    ...textsAt(values, 'user_name').map((user) => `the Kubernetes user ${user}`),
  ];
  return [allow(firstOf(values, 'principal_arn'), roles, [firstOf(values, 'cluster_name')])];
};

const eksAccessPolicy: StatementsOf = (values) => {
  const [scope] = listAt(values, 'access_scope');
  const namespaces = firstOf(scope, 'type') === 'cluster' ? [] : textsAt(scope, 'namespaces');
  const places = (namespaces.length > 0 ? namespaces : ['*']).map(
    (each) => `${firstOf(values, 'cluster_name')}/${each}`,
  );
  return [allow(firstOf(values, 'principal_arn'), [firstOf(values, 'policy_arn').replace(/^arn:.*\//, '')], places)];
};

const podIdentity: StatementsOf = (values) => [
  allow(
    ['namespace', 'service_account'].map((attribute) => firstOf(values, attribute)).join('/'),
    [firstOf(values, 'role_arn'), ...textsAt(values, 'target_role_arn')].map((role) => `the role ${role}`),
    [firstOf(values, 'cluster_name')],
  ),
];

/** Each setting is a Deny where it is on. Off is an Allow, since a new bucket starts with all of them on. */
function publicAccessBlock(target: (values: Value) => string): StatementsOf {
  const settings = {
    block_public_acls: 'new public ACLs',
    ignore_public_acls: 'access by public ACLs',
    block_public_policy: 'new public policies',
    restrict_public_buckets: 'access by public policies',
  };
  return (values) =>
    Object.entries(settings).map(([setting, action]) => {
      const value = member(values, setting);
      const statement = allow('*', [action], [target(values)]);
      return { ...statement, Effect: value === true ? 'Deny' : typeof value === 'string' ? value : 'Allow' };
    });
}

const CANNED_ACLS: Record<string, [grantee: string, permissions: string[]] | undefined> = {
  'public-read': ['*', ['READ']],
  'public-read-write': ['*', ['READ', 'WRITE']],
  'authenticated-read': ['every AWS account', ['READ']],
};

/** The provider reads a canned ACL back as grants, so the one that the configuration sets is what counts. */
const bucketAcl: StatementsOf = (values) => {
  const bucket = [firstOf(values, 'bucket')];
  const [canned] = textsAt(values, 'acl');
  if (canned !== undefined) {
    const [grantee, permissions] = CANNED_ACLS[canned] ?? ['those of a canned ACL', [canned]];
    return /^(private|bucket-owner-)/.test(canned) ? [] : [allow(grantee, permissions, bucket)];
  }
  const [policy] = [member(values, 'access_control_policy')].flat();
  const [owner] = textsAt(policy, 'owner', 0, 'id');
  return [isMap(policy) ? (policy.grant ?? []) : (policy ?? [])].flat().flatMap((grant) => {
    if (typeof grant === 'string') return [allow(grant, [grant], bucket)];
    const grantee = firstOf(listAt(grant, 'grantee')[0], 'uri', 'id', 'email_address');
    return grantee === owner ? [] : [allow(grantee, [firstOf(grant, 'permission')], bucket)];
  });
};

export const ASSIGNMENTS: Record<string, StatementsOf> = {
  aws_ssoadmin_account_assignment: accountAssignment,
  aws_ssoadmin_application_assignment: assignment('principal_id', 'sign-in', 'application_arn'),
  aws_identitystore_group_membership: assignment('member_id', 'membership', 'group_id'),
  aws_cognito_user_in_group: assignment('username', 'membership', 'user_pool_id group_name'),
  aws_organizations_delegated_administrator: assignment('account_id', 'administration', 'service_principal'),
  aws_ram_principal_association: assignment('principal', 'shared use', 'resource_share_arn'),
  aws_ram_resource_association: assignment('resource_share_arn', 'shared use', 'resource_arn'),
  aws_vpc_endpoint_service_allowed_principal: assignment('principal_arn', 'connections', 'vpc_endpoint_service_id'),
  aws_snapshot_create_volume_permission: assignment('account_id', 'new volumes', 'snapshot_id'),
  aws_ami_launch_permission: assignment(
    'account_id group organization_arn organizational_unit_arn',
    'launches',
    'image_id',
  ),
  aws_iot_policy_attachment: assignment('target', 'what the policy allows', 'policy'),
  aws_eks_access_entry: eksAccessEntry,
  aws_eks_access_policy_association: eksAccessPolicy,
  aws_eks_pod_identity_association: podIdentity,
  aws_s3_bucket_acl: bucketAcl,
  aws_s3_bucket_public_access_block: publicAccessBlock((values) => firstOf(values, 'bucket')),
  aws_s3_account_public_access_block: publicAccessBlock(() => '*'),
};
