import { describe, expect, it } from 'vitest';
import { created, updated } from '../../support/iam-plans';
import { planFile } from '../../support/plans';
import { reviewOf } from '../../support/review';

const find = async (change) => (await reviewOf(planFile([change]))).findings.filter(({ id }) => id === 'public-access');
const eks = (endpoint_public_access, ...public_access_cidrs) => ({
  vpc_config: [{ endpoint_public_access, public_access_cidrs }],
});
const gke = (cidr_block) => ({ master_authorized_networks_config: [{ cidr_blocks: [{ cidr_block }] }] });
const inbound = (...ports) => ({
  inbound_rule: ports.map((port_range) => ({ port_range, source_addresses: ['0.0.0.0/0'] })),
});

describe('a setting that opens any type of resource', () => {
  it.each([
    created('aws_ami_copy.x', { public: true }),
    created('aws_neptune_cluster_snapshot.x', { shared_accounts: ['all'] }),
    created('azurerm_container_registry.x', { anonymous_pull_enabled: true }),
    created('digitalocean_spaces_bucket.x', { acl: 'public-read' }),
    created('mongodbatlas_project_ip_access_list.x', { cidr_block: '0.0.0.0/0' }),
    created('azurerm_key_vault.x', { network_acls: [{ ip_rules: ['0.0.0.0/1', '128.0.0.0/1'] }] }),
    created('azurerm_analysis_firewall_rule.x', { start_ip_address: '0.0.0.1', end_ip_address: '223.255.255.255' }),
    updated('github_repository.x', { visibility: 'private' }, { visibility: 'public' }),
    updated('aws_eks_cluster.x', eks(false, '0.0.0.0/0'), eks(true, '0.0.0.0/0')),
    updated('google_container_cluster.x', gke('10.0.0.0/8'), gke('0.0.0.0/0')),
    updated('digitalocean_firewall.x', inbound('443'), inbound('443', '22')),
  ])('is found on $address', async (change) => {
    expect(await find(change)).toMatchObject([{ title: 'A resource becomes public' }]);
  });

  it.each([
    created('aws_eks_cluster.x', eks(false, '0.0.0.0/0')),
    created('aws_route.x', { destination_cidr_block: '0.0.0.0/0' }),
    created('aws_vpc.x', { tags: { public: 'true' } }),
    created('azurerm_linux_web_app.x', {
      site_config: [{ ip_restriction: [{ ip_address: '0.0.0.0/0', action: 'Deny' }] }],
    }),
    created('azurerm_mssql_firewall_rule.x', { start_ip_address: '0.0.0.0', end_ip_address: '0.0.0.0' }),
    created('azurerm_storage_account.x', { public_network_access_enabled: true }),
    updated('github_repository.x', { visibility: 'public', description: 'a' }, { description: 'b' }),
    updated('aws_eks_cluster.x', eks(false, '203.0.113.0/24'), eks(true, '203.0.113.0/24')),
  ])('is not found on $address', async (change) => {
    expect(await find(change)).toEqual([]);
  });
});

it.each([
  updated('aws_s3_bucket_public_access_block.x', { block_public_policy: true }, { block_public_policy: false }),
  updated('azurerm_storage_account.x', { network_rules: [{ default_action: 'Deny' }] }, { network_rules: [] }),
  updated('aws_api_gateway_method.x', { authorization: 'AWS_IAM' }, { authorization: 'NONE' }),
  updated('google_container_cluster.x', gke('10.0.0.0/8'), { master_authorized_networks_config: [] }),
])('a guard that $address lifts is not worded as an opening', async (change) => {
  expect(await find(change)).toMatchObject([
    { title: 'A protection against public access is removed', severity: 'medium' },
  ]);
});
