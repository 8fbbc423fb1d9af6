import { describe } from 'vitest';
import { replaced, testAnswers } from '../../support/access';
import { created, deleted, kept, refers, updated } from '../../support/iam-plans';

describe('AWS', () => {
  const tcp = (port, rest) => ({ protocol: 'tcp', from_port: port, to_port: port, ...rest });
  const from = (...cidr_blocks) => tcp(22, { cidr_blocks });
  const group = (...ingress) => ({ id: 'sg-1', ingress, egress: [] });
  const rule = (rest) => ({ ...from('10.0.0.0/8'), type: 'ingress', security_group_id: 'sg-1', ...rest });
  const edit = (before, after) => updated('aws_security_group.g', group(before), group(after));
  const icmp = (from_port, to_port) => ({ protocol: 'icmp', from_port, to_port, cidr_blocks: ['10.0.0.0/8'] });
  const list = (...cidrs) => ({ id: 'pl-1', entry: cidrs.map((cidr) => ({ cidr })) });
  const listUser = kept('aws_security_group_rule.r', rule({ cidr_blocks: [], prefix_list_ids: ['pl-1'] }));
  const line = (rule_no, action, cidr_block) => ({ ...tcp(22), rule_no, action, cidr_block });
  const acl = (...ingress) => ({ id: 'acl-1', ingress, egress: [], subnet_ids: ['subnet-1'] });
  const [deny, allow] = [line(10, 'deny', '10.1.0.0/16'), line(20, 'allow', '10.0.0.0/8')];
  const denyRule = {
    ...tcp(22),
    network_acl_id: 'acl-1',
    rule_number: 10,
    rule_action: 'deny',
    cidr_block: '10.1.0.0/16',
  };
  const onGroup = { expressions: { security_group_id: refers('aws_security_group.g.id') } };

  testAnswers([
    ['a tag', '', updated('aws_security_group.g', group(from('10.0.0.0/8')), { tags: { a: 'b' } })],
    ['host bits in a block', 'same', edit(from('10.0.0.0/8'), from('10.1.2.3/8'))],
    ['any ICMP type in place of one', 'wider', edit(icmp(8, -1), icmp(-1, -1))],
    ['ICMP numbers are no range', 'mixed', edit(icmp(0, 8), icmp(3, 4))],
    ['a group in place of all IPv4', 'undecided', edit(from('0.0.0.0/0'), tcp(22, { security_groups: ['sg-2'] }))],
    [
      'all IPv4 in place of a group',
      'wider public-access',
      edit(tcp(22, { security_groups: ['sg-2'] }), from('0.0.0.0/0')),
    ],
    ['one half of the internet', 'wider', edit(from('10.0.0.0/8'), from('0.0.0.0/1'))],
    [
      'the internet in quarters',
      'wider public-access',
      edit(from('10.0.0.0/8'), from(...[0, 64, 128, 192].map((n) => `${n}.0.0.0/2`))),
    ],
    [
      'the other half, in another resource',
      'wider public-access',
      [
        kept('aws_security_group.g', group(from('0.0.0.0/1'))),
        created('aws_security_group_rule.r', rule(from('128.0.0.0/1'))),
      ],
    ],
    [
      'a list that turns unknown in an update',
      'undecided',
      updated(
        'aws_security_group.g',
        group(from('10.0.0.0/8')),
        { ingress: undefined },
        { unknown: { ingress: true } },
      ),
    ],
    [
      'a replacement whose dynamic blocks may be unknown',
      'undecided',
      replaced('aws_security_group.g', group(from('10.0.0.0/8')), {}, ['id', 'ingress']),
    ],
    [
      'a rule that follows its replaced group',
      'same same',
      [
        replaced('aws_security_group.g', group(from('10.0.0.0/8')), {}, ['id', 'ingress']),
        replaced('aws_security_group_rule.r', rule(), {}, ['security_group_id']),
      ],
      { 'aws_security_group_rule.r': onGroup },
    ],
    [
      'an open rule whose group turns unknown',
      'undecided',
      replaced('aws_security_group_rule.r', rule(from('0.0.0.0/0')), {}, ['security_group_id']),
    ],
    [
      'a rule that opens as its group turns unknown',
      'undecided public-access',
      replaced('aws_security_group_rule.r', rule(), from('0.0.0.0/0'), ['security_group_id']),
    ],
    [
      'the default group is emptied',
      'narrower',
      created('aws_default_security_group.g', { ingress: [], egress: [] }, { id: true }),
    ],
    ['the default group is let go', 'same', deleted('aws_default_security_group.g', group(from('10.0.0.0/8')))],
    [
      'a prefix list gains the internet',
      'wider public-access',
      [listUser, updated('aws_ec2_managed_prefix_list.l', list('10.0.0.0/8'), list('0.0.0.0/0'))],
    ],
    [
      'an entry of a list that nobody here uses',
      'wider',
      created('aws_ec2_managed_prefix_list_entry.e', { prefix_list_id: 'pl-9', cidr: '10.0.0.0/8' }),
    ],
    [
      'one entry comes and another goes',
      'narrower wider',
      [
        listUser,
        kept('aws_ec2_managed_prefix_list.l', list('10.0.0.0/8')),
        deleted('aws_ec2_managed_prefix_list_entry.a', { prefix_list_id: 'pl-1', cidr: '10.0.0.0/8' }),
        created('aws_ec2_managed_prefix_list_entry.b', { prefix_list_id: 'pl-1', cidr: '192.168.0.0/16' }),
      ],
    ],
    [
      'an exclusive list drops a rule',
      'narrower exclusive-detach',
      updated(
        'aws_vpc_security_group_rules_exclusive.x',
        { security_group_id: 'sg-1', ingress_rule_ids: ['sgr-1'] },
        { ingress_rule_ids: [] },
      ),
    ],
    ['a deny of the default ACL goes', 'wider', updated('aws_default_network_acl.a', acl(deny, allow), acl(allow))],
    ['a deny goes from an ACL that the plan lacks', 'undecided', deleted('aws_network_acl_rule.d', denyRule)],
    [
      'an inline list evicts a separate deny',
      'wider',
      [updated('aws_network_acl.a', acl(deny, allow), acl(allow)), kept('aws_network_acl_rule.d', denyRule)],
    ],
    [
      'the copy of a deleted deny is spelled another way',
      'undecided',
      [
        kept('aws_network_acl.a', acl({ ...deny, protocol: '94' }, { ...allow, protocol: '-1' })),
        deleted('aws_network_acl_rule.d', { ...denyRule, protocol: 'ipip' }),
      ],
    ],
    ['a subnet leaves its ACL', 'undecided', updated('aws_network_acl.a', acl(deny), { subnet_ids: [] })],
    [
      'an association goes',
      'undecided',
      deleted('aws_network_acl_association.a', { network_acl_id: 'acl-1', subnet_id: 's' }),
    ],
  ]);
});

describe('Google', () => {
  const ssh = [{ protocol: 'tcp', ports: ['22'] }];
  const firewall = (rest) => ({ project: 'p', network: 'n', priority: 1000, source_ranges: ['10.0.0.0/8'], ...rest });
  const denial = firewall({ deny: ssh, priority: 900, source_ranges: ['0.0.0.0/0'] });
  const link = (project) => `https://www.googleapis.com/compute/v1/projects/${project}/global/networks/n`;
  const beside = (network) => [
    kept('google_compute_firewall.d', denial),
    created('google_compute_firewall.a', firewall({ allow: ssh, network })),
  ];
  const match = (src_ip_ranges, rest) => [
    { src_ip_ranges, layer4_configs: [{ ip_protocol: 'tcp', ports: ['22'] }], ...rest },
  ];
  const policyRule = (action, rest) => ({
    firewall_policy: 'fp',
    project: 'p',
    region: 'r',
    priority: 10,
    direction: 'INGRESS',
    action,
    match: match(['10.0.0.0/8']),
    ...rest,
  });
  const inline = (src_ip_ranges) => ({
    name: 'fp',
    project: 'p',
    rule: [{ priority: 1, action: 'allow', match: [{ src_ip_ranges, layer4_config: [{ ip_protocol: 'all' }] }] }],
  });

  testAnswers([
    ['a link names the network of a deny', 'same', beside(link('p'))],
    ['a network of that name in another project', 'wider', beside(link('q'))],
    ['a deny with nothing behind it goes', 'undecided', deleted('google_compute_firewall.d', denial)],
    [
      'an allow runs earlier, past rules that the plan may lack',
      'undecided',
      updated('google_compute_firewall.a', firewall({ allow: ssh }), { priority: 10 }),
    ],
    [
      'a deny uncovers an allow for the internet',
      'wider public-access',
      [
        deleted('google_compute_firewall.d', denial),
        kept('google_compute_firewall.a', firewall({ allow: ssh, source_ranges: ['0.0.0.0/0'] })),
      ],
    ],
    [
      'the internet but for one range',
      'wider public-access',
      [
        kept('google_compute_firewall.d', { ...denial, source_ranges: ['5.0.0.0/8'] }),
        created('google_compute_firewall.a', firewall({ allow: ssh, source_ranges: [] })),
      ],
    ],
    [
      'the last source tag goes',
      'wider public-access',
      updated('google_compute_firewall.a', firewall({ allow: ssh, source_ranges: [], source_tags: ['a'] }), {
        source_tags: [],
      }),
    ],
    [
      'a destination range goes',
      'wider',
      updated('google_compute_firewall.a', firewall({ allow: ssh, destination_ranges: ['10.1.0.0/16'] }), {
        destination_ranges: [],
      }),
    ],
    [
      'an abandoned allow',
      'same',
      deleted('google_compute_firewall.a', firewall({ allow: ssh, deletion_policy: 'ABANDON' })),
    ],
    [
      'a hierarchical deny passes on',
      'wider',
      updated('google_compute_firewall_policy_rule.r', policyRule('deny'), { action: 'goto_next' }),
    ],
    [
      'a regional deny goes',
      'wider',
      deleted('google_compute_region_network_firewall_policy_rule.r', policyRule('deny')),
    ],
    [
      'inspection ends',
      'wider',
      updated(
        'google_compute_network_firewall_policy_rule.r',
        policyRule('apply_security_profile_group', { security_profile_group: 'g' }),
        { action: 'allow' },
      ),
    ],
    [
      'a limit to one kind of network goes',
      'wider',
      updated(
        'google_compute_network_firewall_policy_rule.r',
        policyRule('allow', { match: match(['10.0.0.0/8'], { src_network_scope: 'INTRA_VPC' }) }),
        { match: match(['10.0.0.0/8']) },
      ),
    ],
    [
      'a policy with its rules',
      'wider public-access',
      updated('google_compute_network_firewall_policy_with_rules.p', inline(['10.0.0.0/8']), inline(['0.0.0.0/0'])),
    ],
    [
      'a policy is detached',
      'undecided',
      deleted('google_compute_firewall_policy_association.a', { firewall_policy: '1', attachment_target: 'folders/2' }),
    ],
    [
      'an address group is edited',
      'undecided',
      updated('google_network_security_address_group.g', { items: ['10.0.0.0/8'] }, { items: [] }),
    ],
    [
      'an App Engine deny goes',
      'wider',
      deleted('google_app_engine_firewall_rule.r', { project: 'p', priority: 1, action: 'DENY', source_range: '*' }),
    ],
  ]);
});

describe('Azure', () => {
  const line = (rest) => ({
    direction: 'Inbound',
    access: 'Allow',
    priority: 200,
    protocol: 'Tcp',
    destination_port_range: '22',
    source_address_prefix: '10.0.0.0/8',
    destination_address_prefix: '*',
    ...rest,
  });
  const id = (subscription) =>
    `/subscriptions/${subscription}/resourceGroups/rg/providers/Microsoft.Network/networkSecurityGroups/nsg`;
  const group = (...security_rule) => ({ id: id('s'), name: 'nsg', resource_group_name: 'rg', security_rule });
  const own = (rest) => ({ ...line(rest), resource_group_name: 'RG', network_security_group_name: 'NSG' });
  const edit = (before, after) => updated('azurerm_network_security_group.g', group(line(before)), group(line(after)));
  const denyAll = line({ access: 'Deny', priority: 100, source_address_prefix: '*' });
  const shadowed = [
    kept('azurerm_network_security_group.g', group(denyAll)),
    created('azurerm_network_security_rule.r', own()),
  ];
  const admin = { admin_rule_collection_id: 'c', action: 'Deny', direction: 'Inbound', priority: 1, protocol: 'Any' };

  testAnswers([
    ['names ignore case', 'same', shadowed],
    [
      'a group of that name under another provider',
      'wider',
      shadowed,
      {
        'azurerm_network_security_group.g': { provider_config_key: 'azurerm' },
        'azurerm_network_security_rule.r': { provider_config_key: 'azurerm.other' },
      },
    ],
    [
      'a star in place of all IPv4',
      'wider public-access',
      edit({ source_address_prefix: '0.0.0.0/0' }, { source_address_prefix: '*' }),
    ],
    ['a destination goes', 'wider', edit({ destination_address_prefix: '10.1.0.4' }, {})],
    ['a limit on source ports goes', 'wider', edit({ source_port_range: '53' }, { source_port_range: '*' })],
    [
      'an application security group joins',
      'wider',
      edit(
        { source_address_prefix: '', source_application_security_group_ids: ['/a'] },
        { source_address_prefix: '', source_application_security_group_ids: ['/a', '/b'] },
      ),
    ],
    [
      'a subnet loses its group',
      'undecided',
      deleted('azurerm_subnet_network_security_group_association.a', {
        subnet_id: 's',
        network_security_group_id: id('s'),
      }),
    ],
    ['an admin deny goes', 'wider', deleted('azurerm_network_manager_admin_rule.r', admin)],
  ]);
});
