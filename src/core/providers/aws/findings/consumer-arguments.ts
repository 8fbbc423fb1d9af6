/** Resources that run as a role, with the arguments that name it. A dot leads into a nested block. */
import { append } from '../../../base/collections';

export interface ConsumerArgument {
  path: string[];
  /** It names an instance profile, which holds the role. */
  viaProfile: boolean;
}

const FIREHOSE_DESTINATIONS =
  'extended_s3 redshift elasticsearch opensearch opensearchserverless http_endpoint iceberg snowflake';

const ROLES: Record<string, string> = {
  role: 'lambda_function glue_crawler s3_bucket_replication_configuration',
  role_arn: `sfn_state_machine eks_cluster codepipeline glue_job pipes_pipe cloudwatch_event_rule cloudwatch_event_target
    cloudwatch_log_subscription_filter cloudwatch_log_destination cloudwatch_metric_stream config_configuration_recorder
    sagemaker_notebook_instance sagemaker_pipeline grafana_workspace db_proxy eks_pod_identity_association
    bedrockagent_knowledge_base bedrockagentcore_agent_runtime`,
  execution_role_arn: 'ecs_task_definition sagemaker_model mwaa_environment synthetics_canary dlm_lifecycle_policy',
  task_role_arn: 'ecs_task_definition',
  iam_role: 'ecs_service',
  node_role_arn: 'eks_node_group',
  pod_execution_role_arn: 'eks_fargate_profile',
  service_account_role_arn: 'eks_addon',
  service_role: 'codebuild_project batch_compute_environment emr_cluster',
  service_role_arn: 'codedeploy_deployment_group appsync_datasource ssm_maintenance_window_task',
  service_execution_role: 'kinesisanalyticsv2_application',
  service_execution_role_arn: 'mskconnect_connector',
  iam_role_arn: 'cloudformation_stack flow_log backup_selection',
  monitoring_role_arn: 'db_instance rds_cluster rds_cluster_instance',
  cloudwatch_role_arn: 'api_gateway_account',
  cloud_watch_logs_role_arn: 'cloudtrail',
  agent_resource_role_arn: 'bedrockagent_agent',
  'target.role_arn': 'scheduler_schedule',
  'instance_configuration.instance_role_arn': 'apprunner_service',
  'source_configuration.authentication_configuration.access_role_arn': 'apprunner_service',
  'compute_config.node_role_arn': 'eks_cluster',
  'pod_identity_association.role_arn': 'eks_addon',
  'default_user_settings.execution_role': 'sagemaker_domain',
  's3_config.bucket_access_role_arn': 'datasync_location_s3',
  ...Object.fromEntries(
    FIREHOSE_DESTINATIONS.split(' ').map((name) => [
      `${name}_configuration.role_arn`,
      'kinesis_firehose_delivery_stream',
    ]),
  ),
};

const PROFILES: Record<string, string> = {
  iam_instance_profile: 'instance spot_instance_request launch_configuration',
  'iam_instance_profile.name': 'launch_template',
  'iam_instance_profile.arn': 'launch_template',
  'compute_resources.instance_role': 'batch_compute_environment',
  'ec2_attributes.instance_profile': 'emr_cluster',
  instance_profile_name: 'imagebuilder_infrastructure_configuration',
};

/** By resource type. */
export const CONSUMER_ARGUMENTS = new Map<string, ConsumerArgument[]>();
for (const table of [ROLES, PROFILES]) {
  for (const [path, types] of Object.entries(table)) {
    const argument = { path: path.split('.'), viaProfile: table === PROFILES };
    for (const type of types.split(/\s+/)) append(CONSUMER_ARGUMENTS, `aws_${type}`, argument);
  }
}
