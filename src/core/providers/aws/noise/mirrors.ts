/** The attributes that repeat what other resources declare in another shape. */
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { isText } from '../../../base/json/placeholder';
import { fingerprint, isMap, listAt, member, stringAt, type Value } from '../../../base/json/value';
import { protocolName } from '../../../engine/access/network/services';
import { factOf, mirrorOf, type Mirror } from '../../../engine/rules/mirrors/mirror';
import type { InputChange } from '../../../model/input';

/** AWS hands a policy back in its own order, and with a list of one as a single value. */
function policyFact(text: Value): string[] {
  const tidy = (value: Value): Value => {
    if (isMap(value))
      return Object.fromEntries(
        Object.entries(value)
          .filter(([, each]) => each !== '')
          .map(([key, each]) => [key, tidy(each)]),
      );
    if (!Array.isArray(value)) return value;
    return value.length === 1 ? tidy(value[0] as Value) : value.map((each) => fingerprint(tidy(each))).sort();
  };
  const parsed = isText(text) ? parseEmbeddedJson(text) : undefined;
  return parsed && !parsed.repeatsKey ? [fingerprint(tidy(parsed.value))] : factOf(text);
}

function policyFrom(type: string, attribute = 'policy'): Mirror {
  return mirrorOf('whole', { [type]: (values) => [member(values, attribute)] }, policyFact);
}

const inlinePolicies: Mirror = {
  ...mirrorOf('members', { aws_iam_role_policy: (values) => [values] }, (policy) =>
    stringAt(policy, 'name')
      ? [`${stringAt(policy, 'name')} ${policyFact(member(policy, 'policy') ?? null).join()}`]
      : [],
  ),
  nameKey: 'name',
};

/** A user or a group may have the role's name. */
const attachedPolicies = (name: Value | undefined): Mirror =>
  mirrorOf('members', {
    aws_iam_role_policy_attachment: (values) => [member(values, 'policy_arn')],
    aws_iam_role_policy_attachments_exclusive: (values) => listAt(values, 'policy_arns'),
    aws_iam_policy_attachment: (values) =>
      listAt(values, 'roles').includes(name ?? '') ? [member(values, 'policy_arn')] : [],
  });

const attachmentCount: Mirror = {
  holds: 'count',
  factsOf: factOf,
  declaredBy: (type, values) =>
    !/^aws_iam_\w*policy_attachment(s_exclusive)?$/.test(type)
      ? []
      : ['role', 'user', 'group'].flatMap((kind) =>
          [member(values, kind), member(values, `${kind}_name`), ...listAt(values, `${kind}s`)]
            .filter(isText)
            .map((name) => `${kind} ${name}`),
        ),
};

const PEERS = [
  'cidr_blocks',
  'ipv6_cidr_blocks',
  'prefix_list_ids',
  'security_groups',
  'cidr_ipv4',
  'cidr_ipv6',
  'prefix_list_id',
  'source_security_group_id',
  'referenced_security_group_id',
];

/** One fact for each peer, since AWS merges the rules that differ only in their peers. */
function ruleFacts(rule: Value): string[] {
  const protocol = protocolName(String(member(rule, 'protocol') ?? member(rule, 'ip_protocol')));
  const ports = protocol === 'all' ? [] : [member(rule, 'from_port'), member(rule, 'to_port')];
  const peers = PEERS.flatMap((name) => [member(rule, name)].flat().filter(isText)).filter(Boolean);
  const named = peers.map((peer) => (peer === member(rule, 'security_group_id') ? 'self' : peer));
  return [...named, ...(member(rule, 'self') === true ? ['self'] : [])].map((peer) =>
    JSON.stringify([protocol, ports, peer, member(rule, 'description') || '']),
  );
}

/** A rule that only names the group as its peer belongs to another group. */
function groupRules(direction: string, id: Value | undefined): Mirror {
  const own = (values: Value): Value[] => (member(values, 'security_group_id') === id ? [values] : []);
  return mirrorOf(
    'members',
    {
      aws_security_group_rule: (values) => (member(values, 'type') === direction ? own(values) : []),
      [`aws_vpc_security_group_${direction}_rule`]: own,
    },
    ruleFacts,
  );
}

function aclRules(direction: string): Mirror {
  const facts = (rule: Value): string[] => {
    const either = (...names: string[]): Value => names.map((name) => member(rule, name)).find(Boolean) ?? 0;
    const protocol = protocolName(String(member(rule, 'protocol')));
    const ports =
      protocol === 'all' ? [] : ['from_port', 'to_port', 'icmp_type', 'icmp_code'].map((name) => either(name));
    return [
      JSON.stringify([
        either('rule_no', 'rule_number'),
        either('action', 'rule_action'),
        either('cidr_block', 'ipv6_cidr_block'),
        protocol,
        ports,
      ]),
    ];
  };
  return mirrorOf(
    'members',
    {
      aws_network_acl_rule: (values) =>
        (member(values, 'egress') === true) === (direction === 'egress') ? [values] : [],
    },
    facts,
  );
}

/** A route is its destination and its target, whatever the attributes that hold them. */
const routes = mirrorOf('members', { aws_route: (values) => [values] }, (route) => {
  const parts = Object.entries(isMap(route) ? route : {}).filter(
    ([name, value]) =>
      value && /cidr_block$|_(id|arn)$/.test(name) && !/^(route_table|instance(_owner)?)_id$/.test(name),
  );
  return [JSON.stringify(parts.map(([, value]) => value).sort())];
});

/**
 * The bucket's own arguments and the resources that replaced them nest and name a setting differently, so only the
 * values count. The one has flags where the other has `Enabled`.
 */
function bucketSetting(type: string, ...attributes: string[]): Mirror {
  const leavesOf = (value: Value | undefined): string[] => {
    if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(leavesOf);
    if (!value || /^(Disabled|Suspended|NONE|0)$/.test(String(value))) return [];
    return [value === true ? 'Enabled' : String(value)];
  };
  const membersOf = (values: Value): Value[] => {
    const [only, second] = attributes.map((name) => member(values, name) ?? null);
    return second === undefined && Array.isArray(only)
      ? only
      : [attributes.map((name) => member(values, name) ?? null)];
  };
  return mirrorOf('whole', { [`aws_s3_bucket_${type}`]: membersOf }, (setting) => [
    leavesOf(setting).sort().join('\n'),
  ]);
}

const bucketGrants = mirrorOf(
  'whole',
  { aws_s3_bucket_acl: (values) => listAt(values, 'access_control_policy', 0, 'grant') },
  (grant) => {
    const [grantee = grant] = listAt(grant, 'grantee');
    const permissions = [member(grant, 'permission'), ...listAt(grant, 'permissions')].filter(isText);
    return permissions.map((permission) => `${stringAt(grantee, 'id') || stringAt(grantee, 'uri')} ${permission}`);
  },
);

const MIRRORS: Record<string, Record<string, Mirror>> = {
  aws_iam_role: { inline_policy: inlinePolicies },
  aws_iam_policy: { attachment_count: attachmentCount },
  aws_route_table: { route: routes },
  aws_default_route_table: { route: routes },
  aws_s3_bucket: {
    policy: policyFrom('aws_s3_bucket_policy'),
    acceleration_status: bucketSetting('accelerate_configuration', 'status'),
    cors_rule: bucketSetting('cors_configuration', 'cors_rule'),
    grant: bucketGrants,
    lifecycle_rule: bucketSetting('lifecycle_configuration', 'rule'),
    logging: bucketSetting('logging', 'target_bucket', 'target_prefix'),
    replication_configuration: bucketSetting('replication_configuration', 'role', 'rule'),
    request_payer: bucketSetting('request_payment_configuration', 'payer'),
    server_side_encryption_configuration: bucketSetting('server_side_encryption_configuration', 'rule'),
    versioning: bucketSetting('versioning', 'versioning_configuration'),
    website: bucketSetting('website_configuration', 'index_document', 'error_document', 'redirect_all_requests_to'),
    website_domain: bucketSetting('website_configuration', 'website_domain'),
    website_endpoint: bucketSetting('website_configuration', 'website_endpoint'),
  },
  ...Object.fromEntries(
    [
      'aws_sqs_queue',
      'aws_sns_topic',
      'aws_kms_key',
      'aws_secretsmanager_secret',
      'aws_api_gateway_rest_api',
      'aws_vpc_endpoint',
    ].map((type) => [type, { policy: policyFrom(`${type}_policy`) }]),
  ),
};

export function mirrorAt({ type, after }: InputChange, attribute: string): Mirror | undefined {
  const isDirection = attribute === 'ingress' || attribute === 'egress';
  if (isDirection && /^aws_(default_)?security_group$/.test(type)) return groupRules(attribute, member(after, 'id'));
  if (isDirection && /^aws_(default_)?network_acl$/.test(type)) return aclRules(attribute);
  if (type === 'aws_iam_role' && attribute === 'managed_policy_arns') return attachedPolicies(member(after, 'name'));
  return Object.hasOwn(MIRRORS[type] ?? {}, attribute) ? MIRRORS[type]?.[attribute] : undefined;
}
