<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { counted, verdictLabel } from '../../core/view/wording';
  import type { Facet, Grouping } from '../../worker/list/types';
  import { idsOf } from '../state/list.svelte';
  import type { Messages } from '../state/messages.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Place } from '../state/place.svelte';
  import SearchBox from './SearchBox.svelte';

  let { review, place, messages }: { review: OpenReview; place: Place; messages: Messages } = $props();

  const GROUPINGS: Grouping[] = ['danger', 'module', 'type', 'cause'];

  const { list, summary } = $derived(review);
  /** Terraform's count is of the whole plan, of which a shared review may hold less. */
  const leftOut = $derived.by(() => {
    const [facet, ...others] = list.query.facets;
    if (facet?.kind !== 'tally' || others.length > 0 || list.query.text || !summary.shared) return 0;
    return summary.sources.reduce((sum, { tally }) => sum + tally[facet.value], 0) - list.listing.matches;
  });
  const found = $derived(
    `${counted(list.listing.matches, 'change')} found${leftOut > 0 ? `, and ${leftOut} left out by the sender` : ''}`,
  );

  $effect(() => {
    if (list.filtering) messages.announcement = found;
  });

  function labelOf({ kind, value }: Facet): string {
    if (kind === 'verdict') return verdictLabel(value);
    return kind === 'tally' ? `to ${value}` : value;
  }

  async function openFirst(): Promise<void> {
    await list.refresh();
    const [id] = list.listing.rows.flatMap(idsOf);
    if (id !== undefined) place.open(id);
  }
</script>

<div class="tools">
  <SearchBox
    label="Filter by address, action, attribute or value"
    bind:text={() => list.query.text, (text) => list.update({ text })}
    onenter={openFirst}
  />
  <label class="muted">
    Group by
    <select bind:value={() => list.query.grouping, (grouping) => list.update({ grouping })}>
      {#each GROUPINGS as grouping (grouping)}<option>{grouping}</option>{/each}
    </select>
  </label>
  <label class="muted">
    <input type="checkbox" bind:checked={() => list.query.showNoise, (showNoise) => list.update({ showNoise })} />
    List the noise
  </label>
  {#if list.filtering}
    <div class="active">
      {#each list.query.facets as facet (facet.kind)}
        {const label = $derived(labelOf(facet))}
        <button class="facet" aria-label="Remove the filter {label}" onclick={() => list.remove(facet)}>
          {label}<X size={12} />
        </button>
      {/each}
      <span class="muted">{found}</span>
      {#if list.listing.matches > 1}<button class="link" onclick={() => place.pickMatches()}>Select all</button>{/if}
      <button class="link" onclick={() => list.clear()}>Clear</button>
    </div>
  {/if}
</div>

<style>
  .tools,
  .active,
  label,
  .facet {
    display: flex;
    align-items: center;
  }

  .tools {
    flex-wrap: wrap;
    justify-content: space-between;
    gap: var(--space-1) var(--space-3);
    padding: var(--space-2) var(--space-3) var(--space-1);
    border-bottom: 1px solid var(--border);
  }

  :global(.compact) .tools {
    row-gap: 0;
    padding-bottom: 0;
  }

  /* The search box leaves room for the rest of its line. */
  @media (height < 480px) {
    .tools > :global(:first-child) {
      flex: 1;
      margin-bottom: var(--space-1);
    }

    :global(.compact) .tools {
      padding-top: var(--space-1);
    }
  }

  label,
  .active {
    font-size: var(--text-sm);
  }

  label {
    gap: 2px;
    min-height: var(--target);
  }

  select,
  button {
    min-height: var(--target);
  }

  select {
    border: 0;
    background: var(--surface-sunken);
    color: var(--text);
    font-weight: 600;
  }

  .active {
    flex-wrap: wrap;
    gap: 2px var(--space-2);
    width: 100%;
  }

  .active span {
    flex: 1 1 auto;
  }

  .facet {
    gap: var(--space-1);
    padding-inline: var(--space-2) 6px;
    border-block: var(--slack) solid transparent;
    border-radius: 14px / calc(14px + var(--slack));
    background: var(--accent-soft) padding-box;
    color: var(--accent);
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
