import { exactDigits, isText } from '../../base/json/placeholder';
import { fingerprint, isMap, listAt, put, stringAt, type Value, type ValueMap } from '../../base/json/value';
import { escapeAsGo } from '../../base/json/go';
import type { Criterion, ReadKnowledge } from '../../engine/causes/read-knowledge';
import { DOCUMENT_TYPE } from './documents/deferred';
import { renderDocument } from './documents/render';

/** EC2's filters that test the attribute of the same name. */
const PLAIN_FILTERS = new Set(['vpc-id', 'availability-zone', 'availability-zone-id', 'cidr-block', 'owner-id']);

const ARN = /^arn:(?<partition>[^:]*):(?<service>[^:]*):(?<region>[^:]*):(?<account_id>[^:]*):(?<resource>.*)$/;
const ROLE_PATH = /^(arn:[^:]*:iam::[^:]*:role\/)(?:.*\/)?/;

export const reads: ReadKnowledge = {
  neverNeedToWait: [
    DOCUMENT_TYPE,
    ...[
      'arn',
      'availability_zone',
      'availability_zones',
      'billing_service_account',
      'caller_identity',
      'canonical_user_id',
    ]
      .concat([
        'cloudfront_log_delivery_canonical_user_id',
        'cloudtrail_service_account',
        'ec2_instance_type',
        'elb_hosted_zone_id',
      ])
      .concat([
        'elb_service_account',
        'iam_session_context',
        'ip_ranges',
        'lb_hosted_zone_id',
        'partition',
        'region',
        'regions',
      ])
      .concat([
        'service',
        'service_principal',
        'cloudwatch_log_data_protection_policy_document',
        'ecr_lifecycle_policy_document',
      ])
      .map((name) => `aws_${name}`),
  ],
  pure: {
    [DOCUMENT_TYPE](args) {
      const rendered = renderDocument(asStrings(args));
      if ('fault' in rendered) return rendered.fault;
      const { policy } = rendered;
      return {
        json: escapeAsGo(JSON.stringify(policy, undefined, 2)),
        minified_json: escapeAsGo(JSON.stringify(policy)),
      };
    },
  },
  defaultTagsType: 'aws_default_tags',
  functions: {
    arn_build: (...parts) => (parts.length === 5 && parts.every(isText) ? ['arn', ...parts].join(':') : undefined),
    arn_parse: (arn) => ARN.exec(String(arn))?.groups,
    trim_iam_role_path: (arn) => (ROLE_PATH.test(String(arn)) ? String(arn).replace(ROLE_PATH, '$1') : undefined),
  },
  impliedByProvider(type, argument) {
    const role = stringAt([argument('assume_role')].flat().at(-1), 'role_arn');
    if (type === 'aws_caller_identity') return { account_id: role?.split(':')[4] };
    // Before version 6, `aws_region` has the region as its `name`.
    return { region: argument('region'), name: type === 'aws_region' ? argument('region') : undefined };
  },
  argumentDefaults: { with_decryption: true, version_stage: 'AWSCURRENT' },
  writers: {
    aws_acm_certificate: /^aws_acm_/,
    aws_ami: /^aws_(ami|imagebuilder_|ec2_tag$)/,
    aws_internet_gateway: /^aws_(internet_gateway|default_vpc$|ec2_tag$)/,
    aws_nat_gateway: /^aws_(nat_gateway|ec2_tag$)/,
    aws_organizations_organization: /^aws_(organizations|controltower|servicecatalog)_/,
    aws_route53_zone: /^aws_(route53_zone|route53domains_domain$|service_discovery_\w+_namespace$)/,
    aws_ssm_parameters_by_path: /^aws_ssm_parameter$/,
    aws_ssoadmin_instance: /^aws_organizations_/,
    aws_subnet: /^aws_((default_)?subnet|default_vpc|ec2_tag|ram_\w+)$/,
    aws_vpc: /^aws_((default_)?vpc|vpc_ipv\d_cidr_block_association|ec2_tag|ram_\w+)$/,
  },
  criteriaOf(name, value) {
    if (name === 'tags' && isMap(value))
      return all(Object.entries(value).map(([key, text]) => criterion(`tag:${key}`, [text])));
    if (name !== 'filter') return all([criterion(name.replaceAll('_', '-'), [value])]);
    return all(listAt(value).map((filter) => criterion(stringAt(filter, 'name') ?? '', listAt(filter, 'values'))));
  },
};

function criterion(filter: string, values: Value[]): Criterion | undefined {
  if (values.some((value) => typeof value !== 'string' || /[*?\\]/.test(value))) return undefined;
  if (filter.startsWith('tag:')) return { path: ['tags_all', filter.slice('tag:'.length)], values };
  return PLAIN_FILTERS.has(filter) ? { path: [filter.replaceAll('-', '_')], values } : undefined;
}

function all(criteria: (Criterion | undefined)[]): Criterion[] | undefined {
  return criteria.every((each) => each !== undefined) ? criteria : undefined;
}

/** Every argument of a policy document is made of strings, and all its lists are sets but for a condition's values. */
function asStrings(value: Value, name = ''): Value {
  if (isMap(value)) {
    const map: ValueMap = {};
    for (const key in value) if (value[key] !== null) put(map, key, asStrings(value[key] as Value, key));
    return map;
  }
  if (!Array.isArray(value)) return value === null ? null : (exactDigits(value) ?? String(value));
  const members = value.map((item) => asStrings(item));
  if (members.length < 2 || /^(statement|values|\w+_documents)$/.test(name)) return members;
  return [...new Map(members.map((item) => [fingerprint(item), item])).values()];
}
