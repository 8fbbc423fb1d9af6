import { fieldOf } from '../../engine/diff/slot';
import type { Provider } from '../../engine/provider';
import { isInDocument } from '../../engine/rules/dashboard-keys';
import { againstUnset } from '../../engine/rules/fields';

export const grafana: Provider = {
  typePrefixes: ['grafana'],
  noise: {
    rewritesDocument(slot) {
      const field = fieldOf(slot);
      if (isInDocument(slot, /^config_json$/)) return field === 'id' || field === 'version';
      if (!isInDocument(slot, /^model$/)) return false;
      return (
        (field === 'intervalMs' && againstUnset(slot) === 1000) ||
        (field === 'maxDataPoints' && againstUnset(slot) === 43200)
      );
    },
  },
};
