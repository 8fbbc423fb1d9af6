<!-- @component The rows, as a virtual tree. It keeps the focus itself, since a row may be scrolled out of the DOM. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { on } from 'svelte/events';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import type { Row } from '../../worker/list/types';
  import { compact } from '../compact';
  import { idsOf } from '../state/list.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Place } from '../state/place.svelte';
  import ListRow from './ListRow.svelte';

  interface Props {
    review: OpenReview;
    place: Place;
    /** On a phone the open change covers the list. */
    isCovered: boolean;
  }

  let { review, place, isCovered }: Props = $props();

  /** Up to so many rows are all drawn, so that the browser's own search finds them. */
  const SHORT_LIST = 60;

  const list = $derived(review.list);
  const rows = $derived(list.listing.rows);
  let viewport = $state<VirtualizerHandle>();
  let tree = $state<HTMLElement>();
  /** On a phone the rows scroll with all that is above them, which would otherwise leave them little room. */
  const scroller = $derived((compact.current && tree?.closest<HTMLElement>('[data-review]')) || tree);
  let startMargin = $state(0);

  /** The row that the arrow keys are on. It follows the open change, but can also rest on a group. */
  let cursorKey = $derived(place.row?.key);
  const cursor = $derived(rows.findIndex(({ key }) => key === cursorKey));
  const mounted = $derived(rows.length <= SHORT_LIST ? [...rows.keys()] : cursor < 0 ? [] : [cursor]);
  const filter = $derived(list.listedFilter);

  $effect(() => scroller && on(scroller, 'scroll', measure));

  $effect(() => {
    void filter;
    untrack(() => !compact.current && viewport?.scrollTo(0));
  });

  $effect(() => {
    void [cursorKey, viewport];
    untrack(() => !compact.current && !isTyping() && showCursor('nearest'));
  });

  $effect(() => {
    if (isCovered) return () => void requestAnimationFrame(() => showCursor('center'));
  });

  function measure(): void {
    if (!tree || !scroller || isCovered) return;
    const above = tree.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
    startMargin = scroller === tree ? 0 : Math.round(above);
  }

  function showCursor(align: 'nearest' | 'center'): void {
    if (!viewport || cursor < 0) return;
    measure();
    viewport.scrollToIndex(cursor, { align });
  }

  /** While a filter is typed the list stays at its top, where the best match is. */
  function isTyping(): boolean {
    return document.activeElement?.matches('input[type=search]') ?? false;
  }

  function moveTo(row: Row | undefined): void {
    if (!row) return;
    const [id] = idsOf(row);
    if (id !== undefined && !('expanded' in row && row.expanded)) place.open(id);
    cursorKey = row.key;
  }

  function expand(row: Row | undefined, expanded?: boolean): void {
    if (!row || !('expanded' in row)) return;
    void list.expand(row.key, expanded ?? !row.expanded).then(() => (cursorKey = row.key));
  }

  function click(row: Row, index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    if (row.kind === 'group') return expand(row);
    if (shiftKey) return place.pickThrough(index);
    if (!ctrlKey && !metaKey) return row.kind === 'fold' && row.expanded ? expand(row) : moveTo(row);
    if (place.picked.size === 0 && index !== place.index) place.togglePicked();
    place.togglePicked(idsOf(row));
  }

  const KEYS: Record<string, () => void> = {
    ArrowDown: () => moveTo(rows[cursor + 1]),
    ArrowUp: () => moveTo(rows[cursor - 1]),
    Home: () => moveTo(rows[0]),
    End: () => moveTo(rows.at(-1)),
    ArrowRight: () => expand(rows[cursor], true),
    ArrowLeft: () => expand(rows[cursor], false),
    Enter: () => (rows[cursor]?.kind === 'change' ? moveTo(rows[cursor]) : expand(rows[cursor])),
    ' ': () => place.toggleViewed(idsOf(rows[cursor])),
  };

  function onkeydown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key]?.();
    if (compact.current) showCursor('nearest');
  }
</script>

<div class="rows">
  {#if rows.length === 0}
    <p class="muted">{list.filtering ? 'No change passes this filter, hidden or not.' : 'There is nothing to list.'}</p>
  {:else}
    <div
      bind:this={tree}
      role="tree"
      tabindex="0"
      aria-label="Changes"
      aria-multiselectable="true"
      aria-activedescendant={cursor < 0 ? undefined : `row-${cursor}`}
      {onkeydown}
    >
      {#key scroller}{#if scroller}
          <Virtualizer
            bind:this={viewport}
            data={rows}
            getKey={(row) => row.key}
            itemSize={compact.current ? 50 : 44}
            keepMounted={mounted}
            scrollRef={scroller}
            {startMargin}
          >
            {#snippet children(row, index)}
              {const ids = $derived(idsOf(row))}
              <ListRow
                {row}
                id="row-{index}"
                open={index === place.index}
                cursor={index === cursor}
                picked={ids.length > 0 && ids.every((id) => place.picked.has(id))}
                viewed={ids.length > 0 && review.annotations.allViewed(ids)}
                noted={ids.some((id) => review.annotations.noted.has(id))}
                onclick={(event) => click(row, index, event)}
                onexpand={() => expand(row)}
              />
            {/snippet}
          </Virtualizer>
        {/if}{/key}
    </div>
  {/if}
</div>

<style>
  .rows {
    flex: 1;
    min-height: 0;
  }

  /* The row under the cursor shows the focus. */
  [aria-activedescendant] {
    outline: none;
  }

  :global(.app:not(.compact)) [role='tree'] {
    height: 100%;
    overflow-y: auto;
    contain: strict;
  }

  p {
    padding: var(--space-5) var(--space-4);
    text-align: center;
  }
</style>
