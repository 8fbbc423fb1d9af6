import type { Plugin } from 'vite';
import { SITE_POLICY } from '../../src/core/base/site-policy.ts';

/** Right after the charset, since a policy covers only what follows it. */
export function withPolicy(html: string, policy: string): string {
  return html.replace(
    /<meta charset[^>]*>/,
    `$&\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  );
}

/** In the page itself, so that it holds on hosts that cannot send headers. The development server needs more. */
export function contentSecurityPolicy(): Plugin {
  return { name: 'plansift:policy', apply: 'build', transformIndexHtml: (html) => withPolicy(html, SITE_POLICY) };
}
