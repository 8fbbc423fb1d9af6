/** The resources of a made-up AWS estate: one module for each service, all alike but for their names. */
const ACCOUNT = '111122223333';
const arn = (service, rest) => `arn:aws:${service}:${service === 'iam' ? '' : 'eu-central-1'}:${ACCOUNT}:${rest}`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const GRANTS = {
  s3: ['GetObject', 'PutObject', 'GetObjectAcl', 'GetObjectVersion', 'RestoreObject'],
  sqs: ['ReceiveMessage', 'SendMessage', 'DeleteMessage', 'GetQueueUrl'],
  dynamodb: ['Query', 'GetItem', 'PutItem', 'BatchGetItem', 'ConditionCheckItem'],
  logs: ['PutLogEvents', 'CreateLogStream', 'GetLogEvents'],
};

export const statements = (name) =>
  Object.entries(GRANTS).map(([service, verbs]) => ({
    Action: verbs.map((verb) => `${service}:${verb}`),
    Effect: 'Allow',
    Resource: times(2, (index) => arn(service, `${name}-${index}/*`)),
    Sid: `${service}Access`,
  }));
export const policyText = (Statement) => JSON.stringify({ Statement, Version: '2012-10-17' });

const settings = (name) =>
  times(6, (index) => [`SERVICE_${index}_HOST`, `service-${index}.${name}.internal.example.com`]);
const flags = (names, value) => Object.fromEntries(names.split(' ').map((name) => [name, value]));
const firewallRule = (index) => ({
  cidr_blocks: [`10.${index}.0.0/16`],
  description: `Traffic from network ${index}`,
  from_port: 8000 + index,
  to_port: 8000 + index,
  protocol: 'tcp',
  self: false,
  ...flags('ipv6_cidr_blocks prefix_list_ids security_groups', []),
});

const managedPolicy = (name) => ({
  arn: arn('iam', `policy/${name}`),
  attachment_count: 1,
  description: `What ${name} may do`,
  name,
  path: '/',
  policy: policyText(statements(name)),
});
const lambda = (name, role) => ({
  arn: arn('lambda', `function:${name}`),
  environment: [{ variables: Object.fromEntries(settings(name)) }],
  function_name: name,
  handler: 'main.handle',
  invoke_arn: arn('apigateway', `path/2015-03-31/functions/${arn('lambda', `function:${name}`)}/invocations`),
  last_modified: '2026-05-04T03:02:01.000+0000',
  logging_config: [
    {
      log_format: 'JSON',
      log_group: `/aws/lambda/${name}`,
      ...flags('application_log_level system_log_level', 'INFO'),
    },
  ],
  memory_size: 512,
  qualified_arn: arn('lambda', `function:${name}:$LATEST`),
  role: arn('iam', `role/${role}`),
  runtime: 'python3.13',
  s3_key: `builds/${name}.zip`,
  vpc_config: [
    { security_group_ids: [`sg-${name}`], subnet_ids: times(3, (index) => `subnet-0000000000000000${index}`) },
  ],
  ...flags('architectures dead_letter_config file_system_config image_config layers snap_start', []),
  ...flags('description kms_key_arn signing_job_arn signing_profile_version_arn', ''),
  ...flags('publish skip_destroy replace_security_groups_on_destroy', false),
});

/** Type, name, and the values for a resource's own name and its role's. */
export const MODULE = [
  [
    'aws_iam_role',
    'main',
    (name) => ({
      arn: arn('iam', `role/${name}`),
      assume_role_policy: policyText([
        { Action: 'sts:AssumeRole', Effect: 'Allow', Principal: { Service: 'lambda.amazonaws.com' } },
      ]),
      max_session_duration: 3600,
      name,
      path: '/',
      ...flags('inline_policy managed_policy_arns', []),
    }),
  ],
  ['aws_iam_role_policy', 'inline', (name, role) => ({ name, policy: policyText(statements(name)), role })],
  ['aws_iam_policy', 'app', managedPolicy],
  ['aws_iam_policy', 'jobs', managedPolicy],
  ['aws_iam_policy', 'ci', managedPolicy],
  ['aws_lambda_function', 'http', lambda],
  ['aws_lambda_function', 'queue', lambda],
  [
    'aws_security_group',
    'main',
    (name) => ({
      arn: arn('ec2', `security-group/${name}`),
      egress: times(2, firewallRule),
      ingress: times(5, firewallRule),
      name,
    }),
  ],
  [
    'aws_ecs_task_definition',
    'main',
    (name, role) => ({
      arn: arn('ecs', `task-definition/${name}:1`),
      container_definitions: JSON.stringify(
        times(2, (index) => ({
          environment: settings(name).map(([key, value]) => ({ name: key, value })),
          image: `example.com/${name}:${index}`,
          name: `part-${index}`,
        })),
      ),
      family: name,
      network_mode: 'awsvpc',
      task_role_arn: arn('iam', `role/${role}`),
    }),
  ],
  [
    'aws_db_instance',
    'main',
    (name) => ({
      address: `${name}.eu-central-1.rds.example.com`,
      arn: arn('rds', `db:${name}`),
      engine: 'postgres',
      identifier: name,
      latest_restorable_time: '2026-05-04T03:00:00Z',
      password: `madeUpPassword-${[...name].reverse().join('')}`,
      ...flags(
        'allocated_storage backup_retention_period iops max_allocated_storage monitoring_interval storage_throughput',
        20,
      ),
      ...flags(
        'auto_minor_version_upgrade copy_tags_to_snapshot delete_automated_backups deletion_protection storage_encrypted',
        true,
      ),
      ...flags(
        'apply_immediately customer_owned_ip_enabled iam_database_authentication_enabled multi_az publicly_accessible',
        false,
      ),
      ...flags(
        'availability_zone backup_window db_subnet_group_name instance_class option_group_name parameter_group_name',
        'standard-setting',
      ),
    }),
  ],
];
