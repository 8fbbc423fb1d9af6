import { fieldOf, type Slot } from '../../engine/diff/slot';
import type { Provider } from '../../engine/provider';
import { isInDocument } from '../../engine/rules/dashboard-keys';
import { spellAlike } from '../../engine/rules/fields';
import { unorderedLists } from '../../engine/rules/list-order';
import { serviceDefaults } from '../../engine/rules/service-default';

function isInJsonResource(slot: Slot, type: string): boolean {
  return type.endsWith('_json') && isInDocument(slot, /./);
}

export const datadog: Provider = {
  typePrefixes: ['datadog'],
  noise: {
    isServiceDefault: serviceDefaults({
      'datadog_logs_index daily_limit_reset': [{ reset_time: '14:00', reset_utc_offset: '+00:00' }],
    }),
    ignoresOrder: unorderedLists([[/^datadog_/, /^(notify_list|tags|restricted_roles|locations)$/]]),
    // The monitor that is written in blocks is trimmed like the one that is written in JSON.
    rewritesDocument: (slot, { type }) =>
      (type === 'datadog_monitor' || isInJsonResource(slot, type)) &&
      /^(name|message)$/.test(fieldOf(slot)) &&
      spellAlike(slot, (text) => text.trim()),
    sortsInDocument: (slot, { type }) =>
      isInJsonResource(slot, type) && /^(notify_list|tags|restricted_roles)$/.test(fieldOf(slot)),
  },
};
