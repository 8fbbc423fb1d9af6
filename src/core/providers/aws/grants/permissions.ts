/** Resources that each add a statement to the policy of a function, a key, an event bus and so on. */
import { holdsPlaceholder } from '../../../base/json/placeholder';
import { isMap, listAt, member, type Value } from '../../../base/json/value';
import { allOf, allow, firstOf, textsAt, type StatementsOf, type Tests } from './statement';

function inService(service: string, operations: string[]): string[] {
  return operations.map((operation) => (holdsPlaceholder(operation) ? operation : `${service}:${operation}`));
}

function encryptionContext(values: Value): Tests {
  const constraints = [member(values, 'constraints') ?? []].flat();
  return constraints.flatMap((constraint): Tests => {
    const [exactly, atLeast] = ['equals', 'subset'].map((kind) => member(constraint, `encryption_context_${kind}`));
    const pairs = [constraint, exactly, atLeast].flatMap((each): Tests => {
      if (typeof each === 'string') return [['StringEquals', 'kms:EncryptionContext', [each]]];
      const keys = isMap(each) && each !== constraint ? Object.keys(each) : [];
      return keys.map((key) => ['StringEquals', `kms:EncryptionContext:${key}`, textsAt(each, key)]);
    });
    return [
      ...pairs,
      ['ForAllValues:StringEquals', 'kms:EncryptionContextKeys', isMap(exactly) ? Object.keys(exactly) : []],
    ];
  });
}

export const PERMISSIONS: Record<string, StatementsOf> = {
  aws_lambda_permission: (values) => [
    allow(
      firstOf(values, 'principal'),
      [firstOf(values, 'action')],
      [[firstOf(values, 'function_name'), ...textsAt(values, 'qualifier')].join(':')],
      [
        ['ArnLike', 'aws:SourceArn', textsAt(values, 'source_arn')],
        ['StringEquals', 'aws:SourceAccount', textsAt(values, 'source_account')],
        ['StringEquals', 'aws:PrincipalOrgID', textsAt(values, 'principal_org_id')],
        ['StringEquals', 'lambda:FunctionUrlAuthType', textsAt(values, 'function_url_auth_type')],
        ['StringEquals', 'lambda:EventSourceToken', textsAt(values, 'event_source_token')],
        [
          'Bool',
          'lambda:InvokedViaFunctionUrl',
          textsAt(values, 'invoked_via_function_url').filter((flag) => flag !== 'false'),
        ],
      ],
    ),
  ],
  aws_lambda_layer_version_permission: (values) => [
    allow(
      firstOf(values, 'principal'),
      [firstOf(values, 'action')],
      [`${firstOf(values, 'layer_name')}:${firstOf(values, 'version_number')}`],
      [['StringEquals', 'aws:PrincipalOrgID', textsAt(values, 'organization_id')]],
    ),
  ],
  aws_cloudwatch_event_permission: (values) => [
    allow(
      firstOf(values, 'principal'),
      [textsAt(values, 'action')[0] ?? 'events:PutEvents'],
      [textsAt(values, 'event_bus_name')[0] ?? 'default'],
      listAt(values, 'condition').map((test) => ['StringEquals', firstOf(test, 'key'), [firstOf(test, 'value')]]),
    ),
  ],
  aws_kms_grant: (values) => [
    allow(
      firstOf(values, 'grantee_principal'),
      inService('kms', allOf(values, 'operations')),
      [firstOf(values, 'key_id')],
      encryptionContext(values),
    ),
    ...textsAt(values, 'retiring_principal').map((principal) =>
      allow(principal, ['kms:RetireGrant'], [firstOf(values, 'key_id')]),
    ),
  ],
  aws_acmpca_permission: (values) => [
    allow(firstOf(values, 'principal'), inService('acm-pca', allOf(values, 'actions')), [
      firstOf(values, 'certificate_authority_arn'),
    ]),
  ],
  aws_signer_signing_profile_permission: (values) => [
    allow(firstOf(values, 'principal'), [firstOf(values, 'action')], [firstOf(values, 'profile_name')]),
  ],
};
