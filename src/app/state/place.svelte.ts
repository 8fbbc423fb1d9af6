import { SvelteSet } from 'svelte/reactivity';
import { counted } from '../../core/view/wording';
import type { Row } from '../../worker/list/types';
import { copy } from '../clipboard';
import { idsOf } from './list.svelte';
import type { Messages } from './messages.svelte';
import type { OpenReview } from './open-review.svelte';
import type { Router } from './router.svelte';

/** Where the user is in one review: the open change, the selected ones, and the ways to move and mark. */
export class Place {
  /** Selected besides or instead of the open change, for `-target` flags and marking together. */
  readonly picked = new SvelteSet<string>();
  /** How diffs are drawn. */
  view = $state<'semantic' | 'raw'>('semantic');
  layout = $state<'split' | 'unified'>('split');
  readonly #review: OpenReview;
  readonly #router: Router;
  readonly #messages: Messages;

  /** Unless the URL names one, the most dangerous. */
  readonly openId = $derived.by(() => this.#router.route.change ?? this.#review.summary.toReview[0]);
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
  }

  readonly open = (id: string, { replace = false } = {}): void => {
    this.#router.go({ id: this.#review.id, change: id }, { replace });
  };

  /** The change of the next or the previous row that holds one. */
  neighbour(by: 1 | -1): string | undefined {
    const { rows } = this.#review.list.listing;
    for (let at = this.index + by; at >= 0 && at < rows.length; at += by) {
      const row = rows[at] as Row;
      const [id] = row.kind === 'fold' && row.expanded ? [] : idsOf(row);
      if (id !== undefined) return id;
    }
  }

  step(by: 1 | -1, options?: { replace: boolean }): void {
    const id = this.neighbour(by);
    if (id !== undefined) return this.open(id, options);
    const { rows } = this.#review.list.listing;
    const closed = by === 1 && rows.slice(this.index + 1).some((row) => row.kind === 'group' && !row.expanded);
    this.#messages.announcement = `${by === 1 ? 'End' : 'Start'} of the list${closed ? '. Closed groups follow.' : ''}`;
  }

  /** Goes on from the open change and round to the top, then into closed groups. */
  nextUnviewed(): void {
    const { list, annotations, summary } = this.#review;
    const { rows } = list.listing;
    const listed = [...rows.slice(this.index + 1), ...rows.slice(0, this.index + 1)].flatMap(idsOf);
    const next = [...listed, ...(list.filtering ? [] : summary.toReview)].find((id) => !annotations.viewed.has(id));
    if (next !== undefined) this.open(next);
    else this.#messages.confirm(list.filtering ? 'All that is listed is viewed' : 'All that matters is viewed');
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

  toggleViewed(ids = this.selection): void {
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
    for (const id of (await this.#review.ask('matchingIds', this.#review.list.query)) ?? []) this.picked.add(id);
  }

  async copyTargets(): Promise<void> {
    const flags = await this.#review.ask('targetFlags', this.selection);
    if (!flags) return this.#messages.confirm('Only resources can be targeted');
    if (await copy(flags)) this.#messages.confirm('Copied the -target flags');
    else this.#messages.alert = 'The browser refused to copy. Allow this page to use the clipboard, and try again.';
  }
}
