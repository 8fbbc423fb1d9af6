/** Where policies live: a table of the AWS provider's attributes, and a test by shape for everything else. */
import { isPlaceholder, OMITTED_KEY } from '../../base/json/placeholder';
import { isMap, member, stringAt, type Path, type Value, type ValueMap } from '../../base/json/value';
import type { PolicyKind } from '../../model/access';

type AttributeKind = PolicyKind | 'look-alike';

/** What is held, its path without list positions, and the resource types without `aws_`. */
const TABLE: [AttributeKind, string, string][] = [
  ['identity', 'policy', 'iam_policy iam_role_policy iam_user_policy iam_group_policy iot_policy'],
  ['identity', 'inline_policy.policy', 'iam_role'],
  ['identity', 'inline_policy', 'ssoadmin_permission_set_inline_policy'],
  ['trust', 'assume_role_policy', 'iam_role'],
  [
    'resource',
    'policy',
    `acmpca_permission acmpca_policy api_gateway_domain_name api_gateway_rest_api api_gateway_rest_api_policy
    backup_vault_policy cloudwatch_event_bus_policy codebuild_resource_policy dynamodb_resource_policy
    ecr_registry_policy ecr_repository_policy ecrpublic_repository_policy efs_file_system_policy glacier_vault_lock
    glue_resource_policy kinesis_resource_policy kms_external_key kms_key kms_key_policy kms_replica_external_key
    kms_replica_key lambda_layer_version_permission media_store_container_policy msk_cluster_policy
    networkfirewall_resource_policy oam_sink_policy redshift_resource_policy redshiftserverless_resource_policy
    s3_access_point s3_bucket s3_bucket_policy s3control_access_grants_instance_resource_policy
    s3control_access_point_policy s3control_bucket_policy s3control_object_lambda_access_point_policy
    s3vectors_vector_bucket_policy schemas_registry_policy secretsmanager_secret secretsmanager_secret_policy
    ses_identity_policy sesv2_email_identity_policy sns_topic sns_topic_policy sqs_queue sqs_queue_policy
    vpclattice_auth_policy vpclattice_resource_policy`,
  ],
  [
    'resource',
    'policy_document',
    `cloudwatch_log_resource_policy codeartifact_domain_permissions_policy codeartifact_repository_permissions_policy
    prometheus_resource_policy xray_resource_policy`,
  ],
  [
    'resource',
    'access_policies',
    'elasticsearch_domain elasticsearch_domain_policy opensearch_domain opensearch_domain_policy',
  ],
  [
    'resource',
    'access_policy',
    'cloudsearch_domain_service_access_policy cloudwatch_log_destination_policy glacier_vault',
  ],
  [
    'resource',
    'resource_policy',
    's3tables_table_bucket_policy s3tables_table_policy sagemaker_model_package_group_policy',
  ],
  ['resource', 'delivery_destination_policy', 'cloudwatch_log_delivery_destination_policy'],
  ['resource', 'repository_policy', 'ecr_repository_creation_template'],
  ['resource', 'content', 'organizations_resource_policy'],
  ['resource', 's3_access_point.policy', 'fsx_s3_access_point_attachment'],
  ['resource', 'details.policy', 's3control_multi_region_access_point_policy'],
  ['ceiling', 'policy', 'vpc_endpoint vpc_endpoint_policy transfer_user transfer_access'],
  ['ceiling', 'content', 'organizations_policy'],
  ['ceiling', 'session_policy', 'rolesanywhere_profile'],
  ['ceiling', 's3_policy_document', 'odb_network'],
  [
    'look-alike',
    'policy',
    `ecr_lifecycle_policy opensearchserverless_access_policy opensearchserverless_security_policy
    opensearchserverless_lifecycle_policy sns_topic_data_protection_policy iot_policy_attachment ses_receipt_filter`,
  ],
  [
    'look-alike',
    'policy_document',
    `cloudwatch_log_account_policy cloudwatch_log_data_protection_policy cloudwatch_log_index_policy
    networkmanager_core_network_policy_attachment verifiedaccess_endpoint verifiedaccess_group`,
  ],
  ['look-alike', 'policy_body', 'cloudformation_stack'],
];

/** These names mean something else on every AWS resource that has them. */
const LOOK_ALIKE_NAMES = new Set(
  `redrive_policy redrive_allow_policy delivery_policy filter_policy archive_policy replay_policy lifecycle_policy
  autoscaling_policy browser_policy notification_policy base_policy_document policy_text ssl_policy
  security_policy`.split(/\s+/),
);

const CONTROL_POLICY_TYPES = ['SERVICE_CONTROL_POLICY', 'RESOURCE_CONTROL_POLICY'];

const POLICY_ATTRIBUTES = new Map<string, Map<string, AttributeKind>>();
for (const [kind, path, types] of TABLE) {
  for (const type of types.split(/\s+/).map((name) => `aws_${name}`)) {
    POLICY_ATTRIBUTES.set(type, (POLICY_ATTRIBUTES.get(type) ?? new Map<string, AttributeKind>()).set(path, kind));
  }
}

/** A look-alike must be compared as plain JSON or text, whatever its shape. */
export function policyKindAt(type: string, path: Path, resource: Value): AttributeKind | undefined {
  const kind = POLICY_ATTRIBUTES.get(type)?.get(path.filter((step) => typeof step === 'string').join('.'));
  if (kind && type === 'aws_organizations_policy') {
    const policyType = stringAt(resource, 'type') ?? 'SERVICE_CONTROL_POLICY';
    return CONTROL_POLICY_TYPES.includes(policyType) ? kind : 'look-alike';
  }
  if (kind || !type.startsWith('aws_')) return kind;
  const isLookAlike = type.startsWith('aws_verifiedpermissions_') || LOOK_ALIKE_NAMES.has(String(path.at(-1)));
  return isLookAlike ? 'look-alike' : undefined;
}

/** For a parsed document that the table does not know: a `Statement` whose items have an Effect and an Action. */
export function policyKindByShape(document: Value): PolicyKind | undefined {
  const listed = member(document, 'Statement');
  // Other clouds borrow the shape under other version numbers, and with other rules.
  const version = member(document, 'Version') ?? '2008-10-17';
  if (version !== '2008-10-17' && version !== '2012-10-17' && !isPlaceholder(version)) return undefined;
  const statements = (Array.isArray(listed) ? listed : [listed]).filter((item) => !isPlaceholder(item));
  if (statements.length === 0 || !statements.every(isStatement)) return undefined;
  const actions = statements.flatMap((statement) => statement.Action ?? []);
  const startWith = (prefix: string) => (action: Value) => String(action).toLowerCase().startsWith(prefix);
  if (actions.some(startWith('update:'))) return undefined; // a CloudFormation stack policy
  if (!statements.some((statement) => has(statement, 'Principal'))) return 'identity';
  const namesResource = statements.some((statement) => has(statement, 'Resource'));
  return !namesResource && actions.some(startWith('sts:')) ? 'trust' : 'resource';
}

function has(statement: ValueMap, element: string): boolean {
  return element in statement || `Not${element}` in statement;
}

function isStatement(value: Value | undefined): value is ValueMap {
  if (!isMap(value)) return false;
  if (OMITTED_KEY in value) return ['Action', 'Resource', 'Principal', 'Condition'].some((name) => has(value, name));
  return 'Effect' in value && has(value, 'Action');
}
