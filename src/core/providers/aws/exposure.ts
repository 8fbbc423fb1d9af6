import { listAt, member, type Value } from '../../base/json/value';
import {
  setting,
  textsIn,
  type Exposer,
  type Exposers,
  type Exposure,
  type ExposureKnowledge,
} from '../../engine/findings/exposure/types';
import { policyExposures } from './findings/open-requests';
import { actionInWords, inPolicies } from './findings/public-policy';
import { PERMISSIONS } from './grants/permissions';

const CANNED_GRANTS = new Map([
  ['public-read', ['READ']],
  ['public-read-write', ['READ', 'WRITE']],
  ['authenticated-read', ['READ']],
]);

function acl(values: Value): Exposure[] {
  const canned = textsIn(values, 'acl').flatMap((name) => CANNED_GRANTS.get(name) ?? []);
  const grants = [...listAt(values, 'grant'), ...listAt(values, 'access_control_policy', 0, 'grant')].filter((grant) =>
    [grant, ...listAt(grant, 'grantee')].some((grantee) =>
      /\/(All|Authenticated)Users$/.test(textsIn(grantee, 'uri').join()),
    ),
  );
  const permissions = [...canned, ...grants.flatMap((grant) => textsIn(grant, 'permission', 'permissions'))];
  return permissions.flatMap((permission) => setting(true, 'has an ACL that is open to everyone', permission));
}

function permission(type: string, ...object: NonNullable<Exposer['object']>): Exposer {
  const read = (values: Value): Exposure[] =>
    values === null ? [] : policyExposures(JSON.stringify({ Statement: PERMISSIONS[type]?.(values) }));
  return { object, read };
}

function policy(attribute: string, ...object: NonNullable<Exposer['object']>): Exposer {
  return { object, read: (values) => policyExposures(textsIn(values, attribute)[0]) };
}

/** A policy that only one resource type can hold needs no entry: every resource and trust policy is read. */
const EXPOSERS: Exposers = {
  aws_s3_bucket: {
    object: ['bucket', 'bucket'],
    read: (values) => [...acl(values), ...policyExposures(textsIn(values, 'policy')[0])],
  },
  aws_s3_bucket_acl: { object: ['bucket', 'bucket'], read: acl },
  aws_s3_object: { read: acl },
  aws_s3_bucket_object: { read: acl },
  aws_s3_bucket_policy: policy('policy', 'bucket', 'bucket'),
  aws_sqs_queue: policy('policy', 'queue', 'id'),
  aws_sqs_queue_policy: policy('policy', 'queue', 'queue_url'),
  aws_sns_topic: policy('policy', 'topic', 'arn'),
  aws_sns_topic_policy: policy('policy', 'topic', 'arn'),
  aws_kms_key: policy('policy', 'key', 'key_id'),
  aws_kms_key_policy: policy('policy', 'key', 'key_id'),
  aws_secretsmanager_secret: policy('policy', 'secret', 'arn'),
  aws_secretsmanager_secret_policy: policy('policy', 'secret', 'secret_arn'),
  aws_api_gateway_rest_api: policy('policy', 'api', 'id'),
  aws_api_gateway_rest_api_policy: policy('policy', 'api', 'rest_api_id'),
  aws_opensearch_domain: policy('access_policies', 'domain', 'domain_name'),
  aws_opensearch_domain_policy: policy('access_policies', 'domain', 'domain_name'),
  aws_elasticsearch_domain: policy('access_policies', 'domain', 'domain_name'),
  aws_elasticsearch_domain_policy: policy('access_policies', 'domain', 'domain_name'),
  aws_lambda_permission: permission('aws_lambda_permission', 'function', 'function_name'),
  aws_lambda_layer_version_permission: permission('aws_lambda_layer_version_permission', 'layer', 'layer_name'),
  aws_cloudwatch_event_permission: permission('aws_cloudwatch_event_permission', 'event bus', 'event_bus_name'),
  aws_lambda_function_url: {
    object: ['function', 'function_name'],
    read: (values) =>
      setting(member(values, 'authorization_type') === 'NONE', 'gives a function a URL that needs no credentials'),
  },
};

export const exposure: ExposureKnowledge = { exposerOf: (type) => EXPOSERS[type], inPolicies, actionInWords };
