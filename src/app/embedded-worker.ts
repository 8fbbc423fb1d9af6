/** Starts a worker from the parts inside the single HTML file. Its build puts this in place of each `?worker` import. */
import { gunzipSync, strFromU8, strToU8 } from 'fflate';

/** Each part's path, and its content gzipped and in base64. */
function partsAt(prefix: string): [path: string, packed: string][] {
  const parts = document.querySelectorAll<HTMLElement>(`script[data-part^="${prefix}"]`);
  return [...parts].map((part) => [part.dataset.part ?? '', part.textContent]);
}

const urls = new Map<string, string>();

/** A worker on a local page can fetch nothing, so the tables stand before its code. */
export function embeddedWorker(name: string): Worker {
  if (!urls.has(name)) {
    const tables = name === 'main' ? partsAt('tables/') : [];
    const code = partsAt(`assets/${name}-`).map(([, packed]) => strFromU8(gunzipSync(strToU8(atob(packed), true))));
    const source = [`self.embeddedTables = new Map(${JSON.stringify(tables)});`, ...code];
    urls.set(name, URL.createObjectURL(new Blob(source, { type: 'text/javascript' })));
  }
  return new Worker(urls.get(name) as string);
}
