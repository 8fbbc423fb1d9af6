import { Refusal } from '../core/base/refusal';
import type { LoadTable } from '../core/base/tables';

/** The texts by path, in the single HTML file. See `app/embedded-worker.ts`. */
const { embeddedTables } = globalThis as { embeddedTables?: Map<string, string> };

/** The one place that knows where the page's tables are. */
export function tablesOf(siteUrl: string): LoadTable {
  return async (name) => {
    try {
      if (embeddedTables) return JSON.parse(embeddedTables.get(`tables/${name}.json`) ?? '');
      const response = await fetch(new URL(`tables/${name}.json`, siteUrl));
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return await response.json();
    } catch {
      throw new Refusal(
        `Plansift could not load its table "${name}", and without it secrets might show. ` +
          'Check that the site can be reached, and try again.',
      );
    }
  };
}
