import type { Summary } from '../../worker/summary';
import type { Facet, ListQuery, Listing, Row } from '../../worker/list/types';

/** A revision opens on what is new or different, if any of that matters. */
export function firstQuery({ revised }: Summary): ListQuery {
  const facets: Facet[] = revised.length > 0 ? [{ kind: 'revision', value: 'new or different' }] : [];
  return { text: '', facets, grouping: 'danger', showNoise: false, expanded: {} };
}

function sameFacet(a: Facet, b: Facet): boolean {
  return a.kind === b.kind && a.value === b.value;
}

/** Equal for two queries that ask for the same changes in the same order. */
function filterKeyOf({ text, facets, grouping }: ListQuery): string {
  return JSON.stringify([text, grouping, facets.map(({ kind, value }) => [kind, value])]);
}

/** The changes that a row stands for. */
export function idsOf(row: Row | undefined): string[] {
  if (row?.kind === 'change') return [row.key];
  return row?.kind === 'fold' ? row.ids : [];
}

/** The list's query, and the rows that the worker gave for it. */
export class ListState {
  query: ListQuery;
  listing: Listing;
  /** Names the filter that `listing` answers, which the query may be ahead of. */
  listedFilter: string;
  readonly #fetch: (query: ListQuery) => Promise<Listing | undefined>;
  #running: Promise<void> | undefined;
  #stale = false;
  #uncover: string | undefined;

  constructor(query: ListQuery, first: Listing, fetch: (query: ListQuery) => Promise<Listing | undefined>) {
    this.query = $state.raw(query);
    this.listing = $state.raw(first);
    this.listedFilter = $state(filterKeyOf(query));
    this.#fetch = fetch;
  }

  get filtering(): boolean {
    return this.query.text.trim() !== '' || this.query.facets.length > 0;
  }

  get readsAnnotations(): boolean {
    return this.query.text.trim() !== '' || this.query.facets.some(({ kind }) => kind === 'annotation');
  }

  /** A new filter starts with its own groups open, whatever was closed before. */
  update(fields: Partial<Omit<ListQuery, 'expanded' | 'uncover'>>): Promise<void> {
    this.query = { ...this.query, ...fields, expanded: {} };
    return this.refresh();
  }

  has(facet: Facet): boolean {
    return this.query.facets.some((each) => sameFacet(each, facet));
  }

  /** Drops every other filter, so that a count lists exactly that many. */
  only(facet: Facet): Promise<void> {
    return this.update({ text: '', facets: [facet] });
  }

  /** Adds to the filter, in place of the facet of the same kind. */
  narrow(facet: Facet): Promise<void> {
    return this.update({ facets: [...this.query.facets.filter(({ kind }) => kind !== facet.kind), facet] });
  }

  remove(facet: Facet): Promise<void> {
    return this.update({ facets: this.query.facets.filter((each) => !sameFacet(each, facet)) });
  }

  clear(): Promise<void> {
    return this.update({ text: '', facets: [] });
  }

  expand(key: string, expanded: boolean): Promise<void> {
    this.#setExpanded([key], expanded);
    return this.refresh();
  }

  /** Opens the groups that hide this change. */
  uncover(id: string): Promise<void> {
    this.#uncover = id;
    return this.refresh();
  }

  /** The row of a change: its own, or else the fold that holds it. -1 if it is not listed. */
  indexOf(id: string | undefined): number {
    if (id === undefined) return -1;
    return this.listing.rows.findIndex((row) => !(row.kind === 'fold' && row.expanded) && idsOf(row).includes(id));
  }

  /** At most one request is under way, so fast typing never queues work in the worker. */
  refresh(): Promise<void> {
    this.#stale = true;
    return (this.#running ??= this.#catchUp());
  }

  async #catchUp(): Promise<void> {
    while (this.#stale) {
      this.#stale = false;
      const listing = await this.#fetch({ ...this.query, uncover: this.#uncover });
      if (this.#stale || !listing) continue;
      this.#uncover = undefined;
      this.#setExpanded(listing.opened, true);
      this.listing = listing;
      this.listedFilter = filterKeyOf(this.query);
    }
    this.#running = undefined;
  }

  #setExpanded(keys: string[], expanded: boolean): void {
    if (keys.length === 0) return;
    const changed = Object.fromEntries(keys.map((key) => [key, expanded]));
    this.query = { ...this.query, expanded: { ...this.query.expanded, ...changed } };
  }
}
