/** Resources that run as a role, with the arguments that name it. */
import { append } from '../collections';
import { accountOf, directoryOf, type Grantee } from '../iam/identity/grantees';
import { textOf, type Resource } from '../iam/identity/resources';
import { UNKNOWN } from '../json/placeholder';
import { member } from '../json/value';

const BY_ARGUMENT: Record<string, string> = {
  role: 'lambda_function glue_crawler s3_bucket_replication_configuration',
  role_arn: `sfn_state_machine eks_cluster codepipeline glue_job pipes_pipe cloudwatch_event_rule cloudwatch_event_target
    cloudwatch_log_subscription_filter cloudwatch_metric_stream config_configuration_recorder sagemaker_notebook_instance
    grafana_workspace`,
  execution_role_arn: 'ecs_task_definition sagemaker_model mwaa_environment synthetics_canary dlm_lifecycle_policy',
  task_role_arn: 'ecs_task_definition',
  iam_role: 'ecs_service',
  node_role_arn: 'eks_node_group',
  pod_execution_role_arn: 'eks_fargate_profile',
  service_account_role_arn: 'eks_addon',
  service_role: 'codebuild_project batch_compute_environment emr_cluster',
  service_role_arn: 'codedeploy_deployment_group appsync_datasource',
  service_execution_role: 'kinesisanalyticsv2_application',
  iam_role_arn: 'cloudformation_stack flow_log backup_selection',
  monitoring_role_arn: 'db_instance rds_cluster_instance',
  cloudwatch_role_arn: 'api_gateway_account',
  cloud_watch_logs_role_arn: 'cloudtrail',
  agent_resource_role_arn: 'bedrockagent_agent',
};

export const ROLE_CONSUMERS = new Map<string, string[]>();
for (const [argument, types] of Object.entries(BY_ARGUMENT)) {
  for (const type of types.split(/\s+/)) append(ROLE_CONSUMERS, `aws_${type}`, argument);
}

export function rolesOf(consumer: Resource): Grantee[] {
  const directory = directoryOf(consumer.unit);
  const roles = (ROLE_CONSUMERS.get(consumer.instance.type) ?? []).flatMap((argument) => {
    if (member(consumer.after, argument) === UNKNOWN) {
      const traced = directory.behindUnknown(consumer, 'role', argument);
      return traced.length === 1 ? traced : [];
    }
    const name = textOf(consumer.after, argument)?.split('/').at(-1);
    const account = accountOf(consumer.after, argument);
    return (name === undefined ? [] : directory.withName('role', name)).filter(({ resource }) => {
      const own = accountOf(resource?.before, 'arn');
      return own === undefined || account === undefined || own === account;
    });
  });
  return [...new Set(roles)];
}
