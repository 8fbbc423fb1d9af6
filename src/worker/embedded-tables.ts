/** Takes the place of `tables.ts` in the single HTML file, which has no site to fetch from. */
import type { LoadTable } from '../core/tables';

const TABLES = import.meta.glob<string>('../../public/tables/*.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export function tablesOf(): LoadTable {
  return async (name) => JSON.parse(TABLES[`../../public/tables/${name}.json`] ?? '');
}
