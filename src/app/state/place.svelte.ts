import { SvelteSet } from 'svelte/reactivity';
import { matters } from '../../core/view/summary';
import { counted } from '../../core/view/wording';
import type { Row } from '../../worker/list/types';
import { copy } from '../clipboard';
import { compact } from '../compact';
import { idsOf } from './list.svelte';
import type { Messages } from './messages.svelte';
import type { OpenReview } from './open-review.svelte';
import type { Router } from './router.svelte';

/** Where the open change last stood in the list, to go on from there once its row has gone or moved. */
interface Bookmark {
  id: string;
  filterKey: string;
  rows: Row[];
  index: number;
}

const verdictOf = (row: Row | undefined): string | undefined => (row && 'verdict' in row ? row.verdict : undefined);

/**
 * Where the user is in one review: the open change, the selected ones, and the ways to move and mark. Create it while a
 * component is set up.
 */
export class Place {
  /** Selected besides or instead of the open change, for `-target` flags and marking together. */
  readonly picked = new SvelteSet<string>();
  /** How diffs are drawn. */
  view = $state<'semantic' | 'raw'>('semantic');
  layout = $state<'split' | 'unified'>('split');
  /** The change whose note is about to take the keyboard. */
  notePending = $state<string>();
  #lastOpened = $state<string>();
  #bookmark: Bookmark | undefined;
  readonly #review: OpenReview;
  readonly #router: Router;
  readonly #messages: Messages;

  /** Unless the URL names one, the most dangerous. A phone's list keeps the one that was last open. */
  readonly openId = $derived.by(() => {
    const { revised, toReview } = this.#review.summary;
    return this.#router.route.change ?? (compact.current ? this.#lastOpened : undefined) ?? revised[0] ?? toReview[0];
  });
  /** -1 if the open change is not listed. */
  readonly index = $derived.by(() => this.#review.list.indexOf(this.openId));
  readonly row: Row | undefined = $derived.by(() => this.#review.list.listing.rows[this.index]);
  /** The open change, with those that are folded into its row. */
  readonly openIds = $derived(this.row ? idsOf(this.row) : this.openId === undefined ? [] : [this.openId]);
  readonly selection = $derived(this.picked.size > 0 ? [...this.picked] : this.openIds);

  constructor(review: OpenReview, router: Router, messages: Messages) {
    this.#review = review;
    this.#router = router;
    this.#messages = messages;
    $effect(() => {
      if (router.route.change !== undefined) this.#lastOpened = router.route.change;
    });
    $effect(() => {
      const { openId: id, index } = this;
      const { listing, listedFilter: filterKey } = review.list;
      if (id !== undefined && index >= 0 && !this.#left) this.#bookmark = { id, filterKey, rows: listing.rows, index };
    });
  }

  readonly open = (id: string, { replace = false } = {}): void => {
    this.#router.go({ id: this.#review.id, change: id }, { replace });
  };

  /** The bookmark, if the open change has left its place: its group was closed, or it was muted or marked. */
  get #left(): Bookmark | undefined {
    const bookmark = this.#bookmark;
    if (!bookmark || bookmark.id !== this.openId || bookmark.filterKey !== this.#review.list.listedFilter)
      return undefined;
    return verdictOf(this.row) === verdictOf(bookmark.rows[bookmark.index]) ? undefined : bookmark;
  }

  /** The rows before and after the open change, or the gap that it left. */
  #around(): { before: Row[]; after: Row[] } {
    const { rows } = this.#review.list.listing;
    const left = this.#left;
    if (!left) return { before: rows.slice(0, Math.max(0, this.index)), after: rows.slice(this.index + 1) };
    const nameOf = (row: Row): string => `${verdictOf(row)} ${row.key}`;
    const positions = Object.fromEntries(rows.map((row, index) => [nameOf(row), index]));
    const next = left.rows.slice(left.index + 1).find((row) => nameOf(row) in positions);
    const gap = next ? positions[nameOf(next)] : rows.length;
    return { before: rows.slice(0, gap), after: rows.slice(gap) };
  }

  /** The change of the next or the previous row that holds one. */
  neighbour(by: 1 | -1): string | undefined {
    const { before, after } = this.#around();
    const opens = (row: Row): boolean =>
      row !== this.row && idsOf(row).length > 0 && !('expanded' in row && row.expanded);
    return idsOf(by === 1 ? after.find(opens) : before.findLast(opens))[0];
  }

  step(by: 1 | -1, { replace = false } = {}): void {
    const id = this.neighbour(by);
    if (id !== undefined) return this.#stepTo(id, replace);
    const closed = by === 1 && this.#around().after.some((row) => row.kind === 'group' && !row.expanded);
    const end = `${by === 1 ? 'End' : 'Start'} of the list${closed ? '. Closed groups follow.' : ''}`;
    if (compact.current) this.#messages.confirm(end);
    else this.#messages.announcement = end;
  }

  /**
   * Goes on from the open change and round to the top, then into closed groups. It passes over what is set aside,
   * unless a filter lists nothing else. Tells whether there was one.
   */
  nextUnviewed(): boolean {
    const { list, annotations, summary } = this.#review;
    const { before, after } = this.#around();
    const rows = [...after, ...before, ...(this.row ? [this.row] : [])];
    const mattering = rows.filter((row) => 'verdict' in row && matters(row));
    const listed = (list.filtering && mattering.length === 0 ? rows : mattering).flatMap(idsOf);
    const unviewed = summary.toReview.filter((id) => !annotations.viewed.has(id));
    const next = listed.find((id) => !annotations.viewed.has(id)) ?? (list.filtering ? undefined : unviewed[0]);
    if (next !== undefined) this.#stepTo(next);
    else if (unviewed.length === 0) this.#messages.confirm('All that matters is viewed');
    else this.#messages.confirm(`All that is listed is viewed. Clear the filter for the other ${unviewed.length}`);
    return next !== undefined;
  }

  /** On a phone the browser's Back leads to the list, however many changes were stepped through. */
  #stepTo(id: string, replace = false): void {
    this.open(id, { replace: replace || (compact.current && this.#router.route.change !== undefined) });
  }

  mark(ids: string[], viewed: boolean): void {
    const { annotations } = this.#review;
    const flipped = ids.filter((id) => annotations.viewed.has(id) !== viewed);
    annotations.mark(flipped, viewed);
    const state = viewed ? 'viewed' : 'not viewed';
    if (ids.length === 1) this.#messages.announcement = `Marked as ${state}`;
    else if (flipped.length > 0) {
      const undo = (): void => annotations.mark(flipped, !viewed);
      this.#messages.confirm(`Marked ${counted(flipped.length, 'change')} as ${state}`, undo);
    }
  }

  toggleViewed(ids = this.openIds): void {
    this.mark(ids, !this.#review.annotations.allViewed(ids));
  }

  togglePicked(ids = this.openIds): void {
    const action = ids.every((id) => this.picked.has(id)) ? 'delete' : 'add';
    for (const id of ids) this.picked[action](id);
    this.#messages.announcement = `${this.picked.size} selected`;
  }

  /** Selects the rows from the open one to this one. */
  pickThrough(index: number): void {
    const from = this.index < 0 ? index : this.index;
    const rows = this.#review.list.listing.rows.slice(Math.min(from, index), Math.max(from, index) + 1);
    for (const id of rows.flatMap(idsOf)) this.picked.add(id);
  }

  async pickMatches(): Promise<void> {
    for (const id of await this.#review.matchingIds()) this.picked.add(id);
  }

  async copyTargets(): Promise<void> {
    const flags = await this.#review.ask('targetFlags', this.selection);
    if (!flags) return this.#messages.confirm('Only resources can be targeted');
    const problem = await copy(flags);
    if (problem) this.#messages.alert = problem;
    else this.#messages.confirm('Copied the -target flags');
  }
}
