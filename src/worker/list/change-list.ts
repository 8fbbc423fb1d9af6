import { groupBy } from '../../core/base/collections';
import type { Change, Review } from '../../core/model/review';
import { dangerOf, type Danger } from '../../core/view/danger';
import { addressFilter, filterChanges } from './filter';
import { groupChanges, type Group } from './groups';
import { hintOf } from './hint';
import { FOLD_FROM, identicalChanges } from './identical';
import type { ChangeRow, FoldRow, ListQuery, Listing, Row } from './types';

/** Turns one Review into the flat rows of the list. */
export class ChangeList {
  readonly #review: Review;
  readonly #danger: Danger;
  readonly #sorted: Change[];
  /** The number of findings on each change, advice apart. */
  readonly #findings = new Map<string, number>();
  /** A closed group needs none, so these are found when a group is first drawn. */
  readonly #identical = new Map<Change['verdict'], Map<string, string>>();

  constructor(review: Review) {
    this.#review = review;
    this.#danger = dangerOf(review);
    this.#sorted = this.#danger.sort(review.changes);
    for (const { changeIds, severity } of review.findings) {
      if (severity === 'advice') continue;
      for (const id of changeIds) this.#findings.set(id, (this.#findings.get(id) ?? 0) + 1);
    }
  }

  /** The ids of all that passes the filter, in closed groups too. */
  matchingIds(query: ListQuery): string[] {
    return filterChanges(this.#sorted, query, this.#review, this.#danger).map(({ id }) => id);
  }

  list(query: ListQuery): Listing {
    const text = query.text.trim();
    // A revision opens with this filter, and then as calm as any review.
    const filtering = text !== '' || query.facets.some(({ value }) => value !== 'new or different');
    // A typed address always gets its own row, on top, whatever else is filtered or folded.
    const exact = text ? this.#sorted.filter(({ address }) => address === text) : [];
    const others = filterChanges(this.#sorted, query, this.#review, this.#danger).filter(
      ({ address }) => !text || address !== text,
    );
    const listing: Listing = { rows: [], matches: exact.length + others.length, opened: [] };

    const draw = (group: Group, depth: number): void => {
      const { key, title, code, all } = group;
      const wanted = query.expanded[key] ?? (!group.setAside || query.showNoise || filtering);
      const expanded = wanted || all.some(({ id }) => id === query.uncover);
      if (expanded && !wanted) listing.opened.push(key);
      listing.rows.push({ kind: 'group', key, depth, title, code, count: all.length, expanded });
      if (!expanded) return;
      this.#drawChanges(group, depth + 1, query, listing.rows);
      for (const child of group.groups) draw(child, depth + 1);
    };
    for (const change of exact) listing.rows.push(this.#changeRow(change, 0));
    for (const group of groupChanges(others, query.grouping, this.#danger)) draw(group, 0);
    this.#drawGone(query, listing);
    return listing;
  }

  #drawChanges({ key: groupKey, own }: Group, depth: number, query: ListQuery, rows: Row[]): void {
    const typed = query.text.trim().toLowerCase();
    const listsNotes = query.facets.some(({ kind, value }) => kind === 'annotation' && value === 'with notes');
    const foldOf = (change: Change): string =>
      (own.length < FOLD_FROM || listsNotes || (typed && change.address.toLowerCase().includes(typed))
        ? undefined
        : this.#firstIdentical(change)) ?? `alone ${change.id}`;

    for (const [first, same] of groupBy(own, foldOf)) {
      const folds = same.length >= FOLD_FROM;
      const key = `${groupKey}\nfold ${first}`;
      const expanded = !folds || query.expanded[key] === true;
      if (folds) rows.push(this.#foldRow(same, { key, depth, expanded }));
      if (expanded) for (const change of same) rows.push(this.#changeRow(change, folds ? depth + 1 : depth));
    }
  }

  #drawGone({ text, facets, expanded: toggled }: ListQuery, listing: Listing): void {
    const wanted = facets.some(({ kind, value }) => kind === 'revision' && value === 'gone');
    if (facets.length > (wanted ? 1 : 0)) return;
    const gone = (this.#review.since?.gone ?? []).filter(addressFilter(text));
    if (gone.length === 0) return;
    const expanded = toggled.gone ?? (wanted || text.trim() !== '');
    const title = 'Gone since the last revision';
    listing.rows.push({ kind: 'group', key: 'gone', depth: 0, title, code: false, count: gone.length, expanded });
    listing.matches += gone.length;
    for (const { id, address, action, unit } of expanded ? gone : []) {
      listing.rows.push({ kind: 'gone', key: `gone ${id}`, depth: 1, address, action, unit });
    }
  }

  #firstIdentical({ id, verdict }: Change): string | undefined {
    let firstOf = this.#identical.get(verdict);
    if (!firstOf) {
      const peers = this.#sorted.filter((change) => change.verdict === verdict);
      firstOf = identicalChanges(peers, this.#findings);
      this.#identical.set(verdict, firstOf);
    }
    return firstOf.get(id);
  }

  #changeRow(change: Change, depth: number): ChangeRow {
    const { id, section, address, module, unit, deposed, action, verdict, revised } = change;
    const access = this.#danger.accessOf(change);
    const facts = { section, address, module, unit, deposed, action, verdict, access, revised };
    const hint = hintOf(change, this.#review.rules);
    return { kind: 'change', key: id, depth, ...facts, hint, findings: this.#findings.get(id) ?? 0 };
  }

  #foldRow(same: Change[], place: Pick<FoldRow, 'key' | 'depth' | 'expanded'>): FoldRow {
    const first = same[0] as Change;
    const { section, action, verdict } = first;
    const access = this.#danger.accessOf(first);
    const title = `The same change on ${same.length} ${section === 'output' ? 'outputs' : 'resources'}`;
    const hint = hintOf(first, this.#review.rules);
    return { kind: 'fold', ...place, section, action, verdict, access, title, hint, ids: same.map(({ id }) => id) };
  }
}
