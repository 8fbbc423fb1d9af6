import { fromBase64 } from '@exodus/bytes/base64.js';
import { gunzipSync } from 'fflate';
import { Refusal } from '../core/base/refusal';
import { tablesFrom, type LoadTable } from '../core/base/tables';

/** By path, gzipped and in base64, in the single HTML file. See `app/embedded-worker.ts`. */
const { embeddedTables } = globalThis as { embeddedTables?: Map<string, string> };

/** The one place that knows where the page's tables are. */
export function tablesOf(siteUrl: string): LoadTable {
  const load = tablesFrom(async (path) => {
    if (embeddedTables) return gunzipSync(fromBase64(embeddedTables.get(path) ?? ''));
    const response = await fetch(new URL(path, siteUrl));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  });
  return (name) =>
    load(name).catch(() => {
      throw new Refusal(
        `Plansift could not load its table "${name}", and without it secrets or findings might be missed. ` +
          'Check that the site can be reached, and try again.',
      );
    });
}
