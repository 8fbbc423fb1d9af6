/** Starts a worker from the parts inside the single HTML file. Its build puts this in place of each `?worker` import. */
import { gunzipSync, strFromU8, strToU8 } from 'fflate';

function partsAt(prefix: string): { path: string; text: string }[] {
  return [...document.querySelectorAll<HTMLElement>(`script[data-part^="${prefix}"]`)].map((part) => ({
    path: part.dataset.part ?? '',
    text: strFromU8(gunzipSync(strToU8(atob(part.textContent), true))),
  }));
}

const urls = new Map<string, string>();

/** A worker on a local page can fetch nothing, so the tables stand before its code. */
export function embeddedWorker(name: string): Worker {
  if (!urls.has(name)) {
    const tables = name === 'main' ? partsAt('tables/').map(({ path, text }) => [path, text]) : [];
    const code = partsAt(`assets/${name}-`).map(({ text }) => text);
    const source = [`self.embeddedTables = new Map(${JSON.stringify(tables)});`, ...code];
    urls.set(name, URL.createObjectURL(new Blob(source, { type: 'text/javascript' })));
  }
  return new Worker(urls.get(name) as string);
}
