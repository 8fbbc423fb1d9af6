import { describe } from 'vitest';
import { expectVerdicts, json, LIKELY, NOISE, REAL } from './cases';

const EVERYWHERE = ['plan', 'drift', 'states'];

describe('JSON', () => {
  const respaced = (verdict, place) => [verdict, place, '{"a": 1, "b": 2}', '{"b":2,"a":1}'];
  expectVerdicts(EVERYWHERE, [
    respaced(NOISE, 'aws_sqs_queue redrive_policy'),
    respaced(NOISE, 'azurerm_virtual_machine_scale_set extension[].settings'),
    respaced(LIKELY, 'aws_scheduler_schedule target[].input'),
    respaced(LIKELY, 'aws_ssm_document content'),
    respaced(LIKELY, 'acme_hook subscription_rules'),
    respaced(LIKELY, 'acme_scan_profile content'),
    [REAL, 'aws_pipes_pipe target_parameters[].input_template', '{"a":"<$.body>"}', '{"a":"\\u003c$.body\\u003e"}'],
    [
      REAL,
      'aws_scheduler_schedule target[].input',
      '{"a":"<aws.scheduler.execution-id>"}',
      '{"a":"\\u003caws.scheduler.execution-id\\u003e"}',
    ],
    respaced(REAL, 'aws_iam_role description'),
    respaced(REAL, 'aws_wafv2_web_acl custom_response_body[].content'),
    respaced(REAL, 'aws_api_gateway_gateway_response response_templates.application/json'),
    respaced(REAL, 'aws_cloudformation_stack parameters.Settings'),
    respaced(REAL, 'aws_glue_job default_arguments.--settings'),
    respaced(REAL, 'aws_appconfig_hosted_configuration_version content'),
    respaced(REAL, 'kubernetes_pod_v1 spec[].container[].args[]'),
    respaced(REAL, 'google_compute_instance metadata.user-data'),
    respaced(REAL, 'google_compute_instance metadata.settings'),
    respaced(REAL, 'google_cloud_scheduler_job http_target[].headers.X-Settings'),
    respaced(REAL, 'github_repository_file content'),
    respaced(REAL, 'cloudflare_workers_script content'),
    respaced(REAL, 'cloudflare_workers_script plain_text_binding[].text'),
  ]);
});

describe('YAML', () => {
  const values = (verdict, before, after) => [verdict, 'helm_release values[]', before, after];
  expectVerdicts(EVERYWHERE, [
    values(LIKELY, 'a: 1\nb: [x]\n', '{"b":["x"],"a":1}'),
    values(LIKELY, 'tag: 7f3a9bc\nwait: 1h30m\n', '"tag": "7f3a9bc"\n"wait": "1h30m"\n'),
    values(LIKELY, 'a: &x\n  b: 1\nc: *x\n', 'a: {b: 1}\nc: {b: 1}\n'),
    ...['1e3', '0x1F', '0o17', '017', '1_000', '12:30', '2026-01-02', '2026-01-02 03:04:05', 'Off', '.5', '~'].map(
      (word) => values(REAL, `tag: "${word}"\n`, `tag: ${word}\n`),
    ),
    values(REAL, 'a: |\n  x\n', 'a: |-\n  x\n'),
    values(REAL, '#@data/values\na: 1\n', 'a: 1\n'),
    values(REAL, 'a: 1 #@ data.values.a\n', 'a: 1\n'),
    [LIKELY, 'google_workflows_workflow source_contents', 'main:\n  steps: [a]\n', 'main:\n  steps:\n  - a\n'],
    [REAL, 'kubernetes_config_map_v1 data.run', '#!/bin/sh\na: 1\n', '#!/bin/bash\na: 1\n'],
    [REAL, 'azurerm_automation_runbook content', '#Requires -Version 5\na: 1\n', '#Requires -Version 7\na: 1\n'],
  ]);
});

describe('profiles', () => {
  const columns = (verdict, before, after) => [
    verdict,
    'google_bigquery_table schema',
    ...[before, after].map((column) => json([{ name: 'n', type: 'STRING', ...column }])),
  ];
  const containers = (verdict, before, after, network_mode = 'awsvpc') => [
    verdict,
    'aws_ecs_task_definition container_definitions',
    ...[before, after].map((container) => json([{ name: 'n', ...container }])),
    { same: { network_mode } },
  ];
  const bindings = (verdict, before, after) => [
    verdict,
    'google_folder_iam_policy policy_data',
    json(before),
    json(after),
  ];
  const port = (hostPort) => ({ portMappings: [{ containerPort: 80, hostPort }] });
  expectVerdicts(EVERYWHERE, [
    columns(NOISE, { mode: 'nullable', description: '' }, { type: 'string' }),
    columns(REAL, { policyTags: { names: ['a'] } }, { policyTags: { names: [] } }),
    columns(REAL, { name: 'N' }, {}),
    containers(NOISE, port(80), port(undefined)),
    containers(REAL, port(80), port(undefined), 'bridge'),
    containers(REAL, { healthCheck: { retries: 5 } }, { healthCheck: {} }),
    containers(REAL, { environment: [{ name: 'a', value: '' }] }, {}),
    containers(REAL, { dockerLabels: { essential: true } }, { dockerLabels: {} }),
    bindings(NOISE, { bindings: [{ role: 'r', members: [] }] }, {}),
    bindings(REAL, { bindings: [{ role: 'r', members: ['allUsers'] }] }, {}),
    [REAL, 'grafana_library_panel model_json', json({ id: 1 }), json({ id: 2 })],
    [
      NOISE,
      'aws_pipes_pipe source_parameters[].filter_criteria[].filter[].pattern',
      json({ a: [{ 'anything-but': ['x', 'y'] }, 'z'] }),
      json({ a: ['z', { 'anything-but': ['y', 'x'] }] }),
    ],
  ]);
});

describe('XML in an attribute named value', () => {
  const indented = (verdict, place) => [
    verdict,
    place,
    '<fragment><base/></fragment>',
    '<fragment> <base/> </fragment>',
  ];
  expectVerdicts(
    ['plan'],
    [
      indented(LIKELY, 'azurerm_api_management_policy_fragment value'),
      indented(REAL, 'azurerm_api_management_named_value value'),
    ],
  );
});

describe("a template's directive in a YAML comment", () => {
  expectVerdicts(
    ['plan'],
    [[REAL, 'helm_release values[]', 'a: 1\n# {{ if .b }}\nb: 1\n# {{ end }}\n', 'a: 1\nb: 1\n']],
  );
});
