import type { Provider } from '../../engine/provider';

export const cloudflare: Provider = {
  typePrefixes: ['cloudflare'],
  noise: { absoluteDnsNames: true },
};
