import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** An installable app, whose service worker keeps the build's files and answers nothing else. */
export function offline(): Plugin[] {
  return VitePWA({
    injectRegister: false,
    registerType: 'prompt',
    includeManifestIcons: false,
    manifest: {
      name: 'Plansift',
      short_name: 'Plansift',
      description: 'See what a Terraform or OpenTofu plan really changes.',
      theme_color: '#4353d0',
      background_color: '#ffffff',
      icons: [192, 512].map((size) => ({ src: `icons/${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
    },
    workbox: {
      globPatterns: ['**/*'],
      globIgnores: ['manifest.webmanifest'],
      maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
      // The first visit is enough: what loads later in it comes from the cache too.
      clientsClaim: true,
      // Reviews and reports that are published beside the app must reach the network.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      inlineWorkboxRuntime: true,
    },
  });
}
