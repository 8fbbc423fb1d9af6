<script lang="ts">
  import { untrack } from 'svelte';
  import type { Facet } from '../../worker/list/types';
  import { compact } from '../compact';
  import { nextTask } from '../next-task';
  import Findings from '../panels/Findings.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import { Place } from '../state/place.svelte';
  import { hrefOf } from '../route';
  import type { Workspace } from '../state/workspace.svelte';
  import Changes from './Changes.svelte';
  import Chip from './Chip.svelte';
  import Counts from './Counts.svelte';
  import LoneState from './LoneState.svelte';
  import Notices from './Notices.svelte';
  import PanelView from './PanelView.svelte';
  import Story from './Story.svelte';

  /** Mount it anew for each review. */
  let { workspace, review, onpick }: { workspace: Workspace; review: OpenReview; onpick: () => void } = $props();

  /** In pixels. */
  const LOWEST_WITH_STORY = 480;

  const { router, messages, opener } = $derived(workspace);
  const place = untrack(() => new Place(review, router, messages));
  const summary = $derived(review.summary);
  const tabs = $derived(
    [
      { view: undefined, title: summary.loneState ? 'Resources' : 'Changes' },
      !summary.loneState && { view: 'overview', title: 'Overview' },
      summary.identities > 0 && { view: 'identities', title: 'Identities' },
      summary.hasRoles && { view: 'migration', title: 'IAM migration' },
    ].filter((tab) => tab !== false),
  );
  const view = $derived(tabs.find((tab) => tab.view === router.route.view)?.view);
  const dangers = $derived(summary.findings.filter(({ severity }) => severity !== 'advice'));

  const { list } = $derived(review);
  const coversList = $derived(compact.current && view === undefined && router.route.change !== undefined);
  let identities = $state.raw<number[]>();
  /** A review opens on its summary, and a revision on what differs. It makes way for a change opened elsewhere. */
  let isStoryOpen = $state(innerHeight >= LOWEST_WITH_STORY && untrack(() => summary.revised.length === 0));
  let openedFromStory: string | undefined;
  let answer: HTMLElement;
  /** The list is drawn a task after the rest, so that the two do not block the page in one go. */
  let isReady = $state(false);
  void nextTask().then(() => (isReady = true));

  $effect(() => {
    const { change } = router.route;
    if (change !== undefined && change !== openedFromStory) isStoryOpen = false;
  });

  /** With Shift, Ctrl or ⌘ it adds to the filter. */
  function filter(facet: Facet, event?: MouseEvent): void {
    const isRemoved = view === undefined && list.has(facet);
    const adds = event?.shiftKey || event?.ctrlKey || event?.metaKey;
    const listing = isRemoved ? list.remove(facet) : adds ? list.narrow(facet) : list.only(facet);
    router.go(compact.current ? { id: review.id } : { ...router.route, view: undefined });
    if (compact.current && !isRemoved) void listing.then(showList);
  }

  /** On a phone the list may start below the screen, where a new filter would show nothing. */
  function showList(): void {
    const below = answer.getBoundingClientRect().bottom - innerHeight / 3;
    if (below > 0) answer.parentElement?.scrollBy({ top: below });
  }

  const filterBy = (facet: Facet): { pressed: boolean; onclick: (event: MouseEvent) => void } => ({
    pressed: list.has(facet),
    onclick: (event) => filter(facet, event),
  });

  /** Lists the changes of a line of the story and, where there is room, opens the first. */
  function follow(facet: Facet & { kind: 'changes' }): void {
    const [first] = list.has(facet) ? [] : facet.ids;
    filter(facet);
    if (first !== undefined && !compact.current) place.open((openedFromStory = first));
  }

  function showIdentities(positions: number[]): void {
    identities = positions;
    router.go({ ...router.route, view: 'identities' });
  }

  $effect(() => {
    if (view !== 'identities') identities = undefined;
  });
</script>

{#snippet story()}
  {#if summary.story.length > 0}
    <Story lines={summary.story} bind:open={isStoryOpen} isPressed={(facet) => list.has(facet)} onchoose={follow} />
  {/if}
{/snippet}

<div class="review" data-review={isReady ? review.id : undefined}>
  <div bind:this={answer} class={['answer', { 'behind-detail': coversList }]}>
    <div class="top">
      <h2>
        {#each summary.headlineParts as { text, filter: value, identities: positions }, index (index)}
          {#if value}<Chip {...filterBy({ kind: 'headline', value })}>{text}</Chip>{:else if positions}<Chip
              pressed={identities !== undefined}
              onclick={() => showIdentities(positions)}
            >
              {text}
            </Chip>{:else}{text}{/if}
        {/each}
      </h2>
      <nav aria-label="Views">
        {#each tabs as tab (tab.title)}
          <a href={hrefOf({ ...router.route, view: tab.view })} aria-current={tab.view === view ? 'page' : undefined}>
            {tab.title}
          </a>
        {/each}
      </nav>
      {#if !summary.loneState}
        <Counts {review} {filterBy} onswap={opener.canSwap ? () => opener.swapStates() : undefined} />
      {/if}
    </div>
    <Notices notices={summary.notices} shared={summary.shared} />
    {#if dangers.length > 0}<div class="findings"><Findings findings={dangers} onselect={place.open} /></div>{/if}
    {#if compact.current && view === undefined && !coversList}{@render story()}{/if}
  </div>
  {#if view !== undefined}
    <PanelView {review} {view} bind:among={identities} onselect={place.open} onfilter={filter} {onpick} />
  {:else if summary.loneState}
    <LoneState {workspace} {review} {onpick} />
  {:else if isReady}
    <Changes {workspace} {review} {place} aboveDetail={compact.current ? undefined : story} />
  {/if}
</div>

<style>
  .review {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .answer {
    position: relative;
    flex: none;
    max-height: 55dvh;
    border-bottom: 1px solid var(--border);
    overflow-y: auto;
  }

  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 6px var(--space-4);
    padding: 10px var(--space-4);
  }

  .findings {
    padding-block: 3px;
    border-top: 1px solid var(--border);
  }

  h2 {
    font-size: 1.0625rem;
    letter-spacing: -0.01em;
  }

  nav {
    display: flex;
    gap: 2px;
    max-width: 100%;
    overflow-x: auto;
  }

  a {
    align-content: center;
    min-height: var(--target);
    padding: var(--space-1) 10px;
    border-block: var(--slack) solid transparent;
    border-radius: var(--radius) / calc(var(--radius) + var(--slack));
    white-space: nowrap;
    color: var(--text-muted);
    font-weight: 500;
    text-decoration: none;
    outline-offset: -2px;
  }

  a:hover {
    color: var(--text);
  }

  a[aria-current] {
    background: var(--surface-hover) padding-box;
    box-shadow: inset 0 0 0 1px var(--border-strong);
    color: var(--text);
  }

  /* A phone scrolls all of it, so that the list can have the whole screen. */
  :global(.compact) .review {
    overflow-y: auto;
  }

  :global(.compact) .answer:not(.behind-detail) {
    max-height: none;
  }

  :global(.compact) .top {
    row-gap: 0;
    padding-block: var(--space-1) 0;
  }

  :global(.compact) h2 {
    align-content: center;
    min-height: var(--target);
    font-size: var(--text-lg);
  }

  /* Notices stay, since a partial plan must never pass for a whole one. */
  .behind-detail {
    max-height: 20dvh;
    margin-top: -1px;
  }

  .behind-detail :is(.top, .findings) {
    display: none;
  }
</style>
