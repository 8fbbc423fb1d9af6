/** Resources and arguments whose names say that they grant or limit access, and whose meaning Plansift does not know. */
import { UNKNOWN } from '../../../base/json/placeholder';
import { member } from '../../../base/json/value';
import type { Resource } from '../../../engine/access/resource';
import { isEmpty } from '../../../engine/rules/fields';
import { undecided } from '../iam/comparison';
import type { Judgement } from './judgement';

/** The words with which AWS names such resources. */
const ACCESS_TYPE = new RegExp(
  [
    /_(permissions?|grant|membership|authorization|share|in_group|admin_account|roles_attachment|trust_anchor)$/,
    /_(access|iam_policy|role|user_group|principal_portfolio)_(assignment|association|entry|policy|scope)s?$/,
    /_principal_attachment$|_share_associations_exclusive$|_block_public_access|_assignment_configuration$/,
    /^aws_(verifiedpermissions_policy(_template)?|controltower_control|lakeformation_data_lake_settings|memorydb_acl)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** They use one of those words for something else, or are judged with the identities or the firewalls. */
const OTHER_TYPE =
  /^aws_(iam_|storagegateway_|vpc_block_|redshift_snapshot_copy_grant|appfabric_|ec2_network_insights_)/;

/** Arguments that list who has access, on a resource that is about something else. */
const ACCESS_ARGUMENT = /^(\w+_principals|principals|permissions?|permission_arns|shared_accounts|access_string)$/;

/** Arguments that decide who may sign in, or which limits apply, once the resource exists. */
const WHEN_UPDATED = new Map([
  ['aws_organizations_account', /^parent_id$/],
  ['aws_organizations_organizational_unit', /^parent_id$/],
  ['aws_organizations_organization', /^(enabled_policy_types|feature_set)$/],
  ['aws_iam_openid_connect_provider', /^(url|client_id_list)$/],
  ['aws_iam_saml_provider', /^saml_metadata_document$/],
  ['aws_rolesanywhere_profile', /^(role_arns|managed_policy_arns|enabled)$/],
  ['aws_verifiedaccess_group', /^policy_document$/],
  ['aws_verifiedaccess_endpoint', /^policy_document$/],
  ['aws_ssoadmin_instance_access_control_attributes', /^attribute$/],
]);

const COSMETIC = /^(tags|tags_all|description|comment|timeouts|skip_destroy|force_\w+)$/;
const REASON = 'It grants or limits access in a way that Plansift does not compare.';

export function judgeUnrecognised(resource: Resource): Judgement | undefined {
  const { instance, change, before, after, unit, source } = resource;
  const judgement: Judgement = { ...undecided(REASON), kind: 'resource' };
  const differing = (change?.attributes ?? []).flatMap(({ path, verdict }) =>
    verdict === 'real' ? String(path[0]) : [],
  );
  if (ACCESS_TYPE.test(instance.type) && !OTHER_TYPE.test(instance.type))
    return change?.action !== 'update' || differing.some((name) => !COSMETIC.test(name)) ? judgement : undefined;
  if (after === null || !source) return undefined;

  const isSet = (name: string): boolean => {
    const value = member(after, name);
    if (value === UNKNOWN) return unit.tracer.isConfigured(source, [name]) === true;
    return before !== null || (value !== false && !isEmpty(value ?? null));
  };
  const names = before === null ? Object.keys(after) : differing;
  const name = names.find(
    (each) =>
      (ACCESS_ARGUMENT.test(each) || (before !== null && WHEN_UPDATED.get(instance.type)?.test(each))) && isSet(each),
  );
  return name === undefined ? undefined : { ...judgement, path: [name] };
}
