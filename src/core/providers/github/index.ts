import { fieldOf } from '../../engine/diff/slot';
import { storeKinds } from '../../engine/findings/data-loss/stores';
import type { Provider } from '../../engine/provider';

export const github: Provider = {
  typePrefixes: ['github'],
  schemas: { github: 'github' },
  dataStores: { kindOf: storeKinds({ repository: 'github_repository' }) },
  noise: {
    changesByItself: (slot) => (fieldOf(slot) === 'etag' ? 'noise' : undefined),
    readRunsSomething: (type) => (type === 'github_repository_pull_request' ? false : undefined),
  },
};
