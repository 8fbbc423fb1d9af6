import { valueAt } from '../../base/json/value';
import { storeKinds } from '../../engine/findings/data-loss/stores';
import type { Provider } from '../../engine/provider';
import { rbac } from './access/rbac';
import { noise } from './noise';
import { quantity } from './rules/quantity';
import { secrets } from './secrets';

export const kubernetes: Provider = {
  typePrefixes: ['kubernetes', 'helm', 'kubectl'],
  schemas: { kubernetes: 'kubernetes', helm: 'helm' },
  rules: [quantity],
  noise,
  secrets,
  access: [rbac],
  dataStores: {
    kindOf: storeKinds({
      disk: 'kubernetes_persistent_volume_claim kubernetes_persistent_volume_claim_v1',
      namespace: 'kubernetes_namespace kubernetes_namespace_v1',
    }),
    dataSurvives: (_, values) => valueAt(values, ['spec', 0, 'persistent_volume_reclaim_policy']) === 'Retain',
  },
};
