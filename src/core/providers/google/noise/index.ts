import { fieldOf } from '../../../engine/diff/slot';
import { isInDocument } from '../../../engine/rules/dashboard-keys';
import { againstUnset } from '../../../engine/rules/fields';
import { unorderedLists } from '../../../engine/rules/list-order';
import type { NoiseKnowledge } from '../../../engine/rules/rule';
import { touchesTemplate } from '../../../engine/rules/update-acts';
import { defaultOf, isServiceDefault } from './defaults';
import { hasNoEffect } from './no-effect';
import { nonZeroDefaults } from './non-zero-defaults';
import { changesByItself } from './self-changing';

export const noise: NoiseKnowledge = {
  changesByItself,
  defaultOf,
  nonZeroDefaults,
  isServiceDefault,
  hasNoEffect,
  ignoresOrder: unorderedLists([
    [/^google_compute_\w*firewall_policy/, /(^|\.)(source|destination|src|dest)_(addresses|ip_ranges|ports|fqdns)$/],
    [/^google_compute_firewall$/, /^(allow|deny)\.ports$/],
    [/^google_storage_bucket$/, /^lifecycle_rule$/],
    [/^google_monitoring_alert_policy$/, /^notification_channels$/],
  ]),
  actsOnUpdate: ({ type }, sent) =>
    /^google_(storage_bucket_object|cloudfunctions2?_function)$/.test(type) ||
    (type.startsWith('google_cloud_run') && touchesTemplate(sent)),
  rewritesDocument(slot, { type }) {
    if (!type.startsWith('google_monitoring_') || !isInDocument(slot, /_json$/)) return false;
    const [field, value] = [fieldOf(slot), againstUnset(slot)];
    if (field === 'etag' || (field === 'name' && value !== undefined)) return true;
    // The API keeps a threshold in 32 bits.
    if (field.endsWith('thresholds.value') && typeof slot.after === 'number' && slot.before === Math.fround(slot.after))
      return true;
    if (slot.name === 'targetAxis') return value === 'Y1';
    // The API leaves out zero values, but a label with an empty value is still a label.
    const isZero = value === 0 || value === false || value === '' || (Array.isArray(value) && value.length === 0);
    return isZero && !/labels\./i.test(field);
  },
};
