import { fieldOf } from '../../engine/diff/slot';
import type { Provider } from '../../engine/provider';

export const github: Provider = {
  typePrefixes: ['github'],
  schemas: { github: 'github' },
  noise: {
    changesByItself: (slot) => (fieldOf(slot) === 'etag' ? 'noise' : undefined),
    readRunsSomething: (type) => (type === 'github_repository_pull_request' ? false : undefined),
  },
};
