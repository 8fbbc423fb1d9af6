import { arnOrId } from './arn-or-id';
import { azureIdCase } from './azure-id-case';
import { bigquerySchema } from './bigquery-schema';
import { containerDefaults } from './container-defaults';
import { dashboardKeys } from './dashboard-keys';
import { deferredRead } from './deferred-read';
import { dnsName } from './dns-name';
import { duration } from './duration';
import { eventPattern } from './event-pattern';
import { firewallRules } from './firewall-rules';
import { googleBindings } from './google-bindings';
import { googleLink } from './google-link';
import { ipAddress } from './ip-address';
import { jsonLayout } from './json-layout';
import { listOrder } from './list-order';
import { mergedTags } from './merged-tags';
import { noEffect } from './no-effect';
import { nullOrEmpty } from './null-or-empty';
import { pemLayout } from './pem-layout';
import { providerDefault } from './provider-default';
import { quantity } from './quantity';
import { readOnlyUnknown } from './read-only-unknown';
import type { Rule } from './rule';
import { predictedSame, sameAccess } from './same-access';
import { selfChanging } from './self-changing';
import { sensitivityOnly } from './sensitivity-only';
import { setMemberZero } from './set-member-zero';
import { setOrder } from './set-order';
import { updateActs } from './update-acts';
import { xmlLayout } from './xml-layout';
import { yamlLayout } from './yaml-layout';

/** The first rule that covers a difference explains it. */
export const RULES: Rule[] = [
  sameAccess,
  predictedSame,
  nullOrEmpty,
  selfChanging,
  mergedTags,
  readOnlyUnknown,
  providerDefault,
  noEffect,
  setOrder,
  setMemberZero,
  listOrder,
  jsonLayout,
  yamlLayout,
  xmlLayout,
  pemLayout,
  containerDefaults,
  eventPattern,
  bigquerySchema,
  dashboardKeys,
  googleBindings,
  azureIdCase,
  googleLink,
  arnOrId,
  dnsName,
  ipAddress,
  duration,
  quantity,
  firewallRules,
  sensitivityOnly,
  deferredRead,
  updateActs,
];
