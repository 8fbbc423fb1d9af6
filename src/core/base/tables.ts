import { decodeText } from './decode';

/**
 * Gives the site's `tables/<name>.json` parsed, or the bytes of a name that ends in `.wasm`. The site fetches it, the
 * command reads it, the single file embeds it. It rejects when the table cannot be had, and so does the analysis: fewer
 * facts would mean fewer secrets masked.
 */
export type LoadTable = (name: string) => Promise<unknown>;

/** A table that is loaded only for the inputs that need it. */
export interface OptionalTable<Subject, Content> {
  isNeededFor(subject: Subject): boolean;
  load(loadTable: LoadTable): Promise<Content>;
}

export interface LoadedTables<Subject> {
  /** Nothing where no input needed it. */
  get<Content>(table: OptionalTable<Subject, Content>): Content | undefined;
}

export async function loadTables<Subject>(
  tables: OptionalTable<Subject, unknown>[],
  subjects: Subject[],
  loadTable: LoadTable,
): Promise<LoadedTables<Subject>> {
  const needed = tables.filter((table) => subjects.some((subject) => table.isNeededFor(subject)));
  const contents = await Promise.all(needed.map((table) => table.load(loadTable)));
  return { get: <Content>(table: OptionalTable<Subject, Content>) => contents[needed.indexOf(table)] as Content };
}

export function tablesFrom(readSiteFile: (path: string) => Promise<Uint8Array>): LoadTable {
  return async (name) =>
    name.endsWith('.wasm')
      ? readSiteFile(`tables/${name}`)
      : JSON.parse(decodeText(await readSiteFile(`tables/${name}.json`)));
}
