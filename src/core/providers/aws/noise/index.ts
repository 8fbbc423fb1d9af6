import { member } from '../../../base/json/value';
import { pathOf } from '../../../engine/diff/slot';
import { isPublishedVersion } from '../../../engine/rules/read-only-unknown';
import type { NoiseKnowledge } from '../../../engine/rules/rule';
import { policyKindAt } from '../policy-attributes';
import { defaultOf, isServiceDefault } from './defaults';
import { ignoresOrder } from './list-order';
import { mirrorAt } from './mirrors';
import { hasNoEffect } from './no-effect';
import { nonZeroDefaults } from './non-zero-defaults';
import { changesByItself } from './self-changing';

const ACTS_ON_ANY_UPDATE = /^aws_(s3_(bucket_)?object|launch_template|cloudformation_stack(_set)?)$/;

const UNREAD_ARGUMENTS = new Map([
  ['aws_wafv2_web_acl', ['rule_json']],
  ['aws_wafv2_rule_group', ['rules_json']],
  ['aws_networkfirewall_rule_group', ['rules']],
]);

export const noise: NoiseKnowledge = {
  changesByItself,
  defaultOf,
  nonZeroDefaults,
  isServiceDefault,
  hasNoEffect,
  ignoresOrder,
  mirrorAt,
  absoluteDnsNames: true,
  unreadArguments: (type) => UNREAD_ARGUMENTS.get(type),
  namesOf({ type, values }) {
    if (type !== 'aws_kms_alias') return undefined;
    return { kind: 'key', names: ['name', 'arn', 'target_key_id', 'target_key_arn'].map((key) => member(values, key)) };
  },
  actsOnUpdate: ({ type }) => ACTS_ON_ANY_UPDATE.test(type),
  readRunsSomething(type) {
    if (type === 'aws_glue_script') return false;
    return /^aws_redshift\w+_credentials$/.test(type) || undefined;
  },
  unknownMeansChange(slot, { type, after }) {
    // A role reads these back from its attachments.
    if (slot.name === 'managed_policy_arns' || slot.name === 'inline_policy') return true;
    // Plan text leaves an unchanged `publish` out.
    if (type === 'aws_lambda_function' && isPublishedVersion(slot) && member(after, 'publish') == null) return true;
    const kind = policyKindAt(type, pathOf(slot), after);
    return kind !== undefined && kind !== 'look-alike';
  },
};
