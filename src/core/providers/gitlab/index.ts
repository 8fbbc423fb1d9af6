import { storeKinds } from '../../engine/findings/data-loss/stores';
import type { Provider } from '../../engine/provider';

export const gitlab: Provider = {
  typePrefixes: ['gitlab'],
  dataStores: { kindOf: storeKinds({ repository: 'gitlab_project', namespace: 'gitlab_group' }) },
};
