<script lang="ts">
  import { untrack } from 'svelte';
  import type { Facet } from '../../worker/list/types';
  import Findings from '../panels/Findings.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import { Place } from '../state/place.svelte';
  import { hrefOf } from '../route';
  import type { Workspace } from '../state/workspace.svelte';
  import Changes from './Changes.svelte';
  import Counts from './Counts.svelte';
  import LoneState from './LoneState.svelte';
  import Notices from './Notices.svelte';
  import PanelView from './PanelView.svelte';

  /** Mount it anew for each review. */
  let { workspace, review, onpick }: { workspace: Workspace; review: OpenReview; onpick: () => void } = $props();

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

  function filter(facet: Facet): void {
    if (view === undefined) return void review.list.toggleFacet(facet);
    void review.list.narrow(facet);
    router.go({ ...router.route, view: undefined });
  }
</script>

<div class="review" data-review={review.id}>
  <div class={['answer', { 'behind-detail': view === undefined && router.route.change !== undefined }]}>
    <div class="top">
      <h2>{summary.headline}</h2>
      <nav aria-label="Views">
        {#each tabs as tab (tab.title)}
          <a href={hrefOf({ ...router.route, view: tab.view })} aria-current={tab.view === view ? 'page' : undefined}>
            {tab.title}
          </a>
        {/each}
      </nav>
      {#if !summary.loneState}
        <Counts {review} onfilter={filter} onswap={opener.canSwap ? () => opener.swapStates() : undefined} />
      {/if}
    </div>
    <Notices notices={summary.notices} shared={summary.shared} />
    {#if dangers.length > 0}<div class="findings"><Findings findings={dangers} onselect={place.open} /></div>{/if}
  </div>
  {#if view !== undefined}
    <PanelView {review} {view} onselect={place.open} onfilter={filter} {onpick} />
  {:else if summary.loneState}
    <LoneState {workspace} {review} {onpick} />
  {:else}
    <Changes {workspace} {review} {place} />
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
  }

  a {
    padding: var(--space-1) 10px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
    text-decoration: none;
  }

  a:hover {
    color: var(--text);
  }

  a[aria-current] {
    background: var(--surface-hover);
    box-shadow: inset 0 0 0 1px var(--border-strong);
    color: var(--text);
  }

  @media (width < 760px) {
    h2 {
      font-size: var(--text-lg);
    }

    /* Notices stay, since a partial plan must never pass for a whole one. */
    .behind-detail :is(.top, .findings) {
      display: none;
    }
  }
</style>
