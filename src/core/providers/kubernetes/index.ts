import { storeKinds } from '../../engine/findings/data-stores';
import type { Provider } from '../../engine/provider';
import { noise } from './noise';
import { quantity } from './rules/quantity';
import { secrets } from './secrets';

export const kubernetes: Provider = {
  typePrefixes: ['kubernetes', 'helm', 'kubectl'],
  schemas: { kubernetes: 'kubernetes', helm: 'helm' },
  rules: [quantity],
  noise,
  secrets,
  dataStores: {
    kindOf: storeKinds({ disk: 'kubernetes_persistent_volume_claim kubernetes_persistent_volume_claim_v1' }),
  },
};
