import { fieldOf, type Slot } from '../../engine/diff/slot';
import type { Provider } from '../../engine/provider';
import { isInDocument } from '../../engine/rules/dashboard-keys';
import { spellAlike } from '../../engine/rules/fields';
import { unorderedLists } from '../../engine/rules/list-order';

function isInJsonResource(slot: Slot, type: string): boolean {
  return type.endsWith('_json') && isInDocument(slot, /./);
}

export const datadog: Provider = {
  typePrefixes: ['datadog'],
  noise: {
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
