import { parseEmbeddedJson } from '../../base/json/embedded';
import { listAt, member, type Value } from '../../base/json/value';
import { openPorts, textsIn, wholeInternet } from '../../engine/findings/exposure/network';
import {
  setting,
  type Exposer,
  type Exposers,
  type Exposure,
  type ExposureKnowledge,
} from '../../engine/findings/exposure/types';
import { isEmpty } from '../../engine/rules/fields';

const EVERYONE = /^(\w+:)?all(Authenticated)?Users$/;
const MEMBERS = ['member', 'members', 'entity', 'role_entity', 'special_group', 'iam_member'];

function binding(values: Value): Exposure[] {
  const everyone = textsIn(values, ...MEMBERS).filter((name) => EVERYONE.test(name));
  // Anyone can get a Google account, so both names mean the same crowd.
  const roles = everyone.map((name) => textsIn(values, 'role')[0] ?? /^(\w+):/.exec(name)?.[1]);
  return roles.flatMap((role) => setting(true, 'grants a role to everyone', role));
}

function bindings(values: Value): Exposure[] {
  const policy = parseEmbeddedJson(textsIn(values, 'policy_data')[0] ?? '')?.value;
  return [values, ...listAt(policy, 'bindings'), ...listAt(values, 'access')].flatMap(binding);
}

/** The attributes by which the IAM resources of the various services name their target. */
const TARGETS = [
  'bucket',
  'dataset_id',
  'table_id',
  'service',
  'cloud_function',
  'topic',
  'subscription',
  'repository',
  'secret_id',
  'crypto_key_id',
  'service_account_id',
  'name',
];

/** Each service has its own `_iam_member`, `_iam_binding` and `_iam_policy`. */
function googleIam(type: string): Exposer | undefined {
  const service = /^(google_\w+)_iam_(member|binding|policy)$/.exec(type)?.[1];
  return service === undefined ? undefined : { object: [service, ...TARGETS], read: bindings };
}

const bucketAcl: Exposer = {
  object: ['google_storage_bucket', 'bucket'],
  read: (values) => [
    ...binding(values),
    ...setting(
      /^(public|authenticated)Read/.test(textsIn(values, 'predefined_acl').join()),
      'has an ACL that is open to everyone',
    ),
  ],
};
const dataset: Exposer = { object: ['google_bigquery_dataset', 'dataset_id'], read: bindings };

const objectAcl: Exposer = { object: ['object', 'bucket', 'object'], read: bucketAcl.read };

const policyRule: Exposer = {
  read(values) {
    if (textsIn(values, 'direction', 'action').join() !== 'INGRESS,allow' || member(values, 'disabled') === true)
      return [];
    const [match = null] = listAt(values, 'match');
    return listAt(match, 'layer4_configs').flatMap((rule) =>
      openPorts(textsIn(match, 'src_ip_ranges'), member(rule, 'ip_protocol'), textsIn(rule, 'ports')),
    );
  },
};

const EXPOSERS: Exposers = {
  google_compute_firewall: {
    read(values) {
      if (member(values, 'direction') === 'EGRESS' || member(values, 'disabled') === true) return [];
      const sources = textsIn(values, 'source_ranges');
      const targeted = !['target_tags', 'target_service_accounts'].every((name) => isEmpty(member(values, name) ?? []));
      return listAt(values, 'allow')
        .flatMap((rule) => openPorts(sources, member(rule, 'protocol'), textsIn(rule, 'ports')))
        .map((ports) => ({ ...ports, targeted }));
    },
  },
  google_compute_firewall_policy_rule: policyRule,
  google_compute_network_firewall_policy_rule: policyRule,
  google_compute_region_network_firewall_policy_rule: policyRule,
  google_sql_database_instance: {
    read(values) {
      const networks = listAt(values, 'settings', 0, 'ip_configuration', 0, 'authorized_networks');
      const isOpen = wholeInternet(networks.flatMap((network) => textsIn(network, 'value'))).length > 0;
      return setting(isOpen, 'lets the whole internet connect to a database');
    },
  },
  google_storage_bucket_acl: bucketAcl,
  google_storage_bucket_access_control: bucketAcl,
  google_storage_default_object_acl: bucketAcl,
  google_storage_default_object_access_control: bucketAcl,
  google_storage_object_acl: objectAcl,
  google_storage_object_access_control: objectAcl,
  google_bigquery_dataset: dataset,
  google_bigquery_dataset_access: dataset,
};

export const exposure: ExposureKnowledge = { exposerOf: (type) => EXPOSERS[type] ?? googleIam(type) };
