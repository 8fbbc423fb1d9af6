import { assumedSame, computedSame } from './computed';
import { dashboardKeys } from './dashboard-keys';
import { deferredRead } from './deferred-read';
import { dnsName } from './dns-name';
import { duration } from './duration';
import { finalNewline } from './final-newline';
import { ipAddress } from './ip-address';
import { jsonLayout } from './json-layout';
import { letterCase } from './letter-case';
import { listOrder } from './list-order';
import { mergedTags } from './merged-tags';
import { mirroredDrift } from './mirrors';
import { noEffect } from './no-effect';
import { nullOrEmpty } from './null-or-empty';
import { numberSpelling } from './number-spelling';
import { pemLayout } from './pem-layout';
import { providerDefault } from './provider-default';
import { readOnlyUnknown } from './read-only-unknown';
import type { Rule } from './rule';
import { selfChanging } from './self-changing';
import { sensitivityOnly } from './sensitivity-only';
import { serviceDefault } from './service-default';
import { setMemberZero } from './set-member-zero';
import { setOrder } from './set-order';
import { switchedOff } from './switched-off';
import { timestamp } from './timestamp';
import { twoNames } from './two-names';
import { unspecified } from './unspecified';
import { updateActs } from './update-acts';
import { xmlLayout } from './xml-layout';
import { yamlLayout } from './yaml-layout';
import { upgradePlaceholder, zeroBlock } from './zero-block';

/** The rules that hold for any provider. The first rule that covers a difference explains it. */
export const GENERAL_RULES: Rule[] = [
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
  dashboardKeys,
  dnsName,
  ipAddress,
  duration,
  sensitivityOnly,
  deferredRead,
  computedSame,
  assumedSame,
  updateActs,
  mirroredDrift,
];

/** These rest on a field's name or a value's shape, so they are asked after a provider's own rules. */
export const FALLBACK_RULES: Rule[] = [
  serviceDefault,
  zeroBlock,
  upgradePlaceholder,
  unspecified,
  twoNames,
  timestamp,
  letterCase,
  numberSpelling,
  finalNewline,
  switchedOff,
];
