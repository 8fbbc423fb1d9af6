<!-- @component Stands in for the detail where no change matters, or the URL names none of this review. -->
<script lang="ts">
  import { counted } from '../../core/view/wording';
  import type { Facet } from '../../worker/list/types';
  import Blank from '../parts/Blank.svelte';
  import type { OpenReview } from '../state/open-review.svelte';

  let { review }: { review: OpenReview } = $props();

  const { headline, partial, setAside, counts, toReview } = $derived(review.summary);
</script>

{#snippet count(changes: number, facet: Facet)}
  <button class="link" onclick={() => review.list.only(facet)}>{counted(changes, 'change')}</button>
{/snippet}

<Blank title={toReview.length > 0 ? 'Choose a change from the list' : headline}>
  {#if toReview.length === 0}
    {#if partial}<p>Read the notices above: this input does not show the whole plan.</p>{/if}
    {#if setAside.length > 0 || counts.muted > 0}
      <p class="muted">What was set aside:</p>
      <ul class="card">
        {#each setAside as { title, changes }, index (index)}
          <li>{title}{@render count(changes, { kind: 'rule', value: title })}</li>
        {/each}
        {#if counts.muted > 0}
          <li>Your mute rules{@render count(counts.muted, { kind: 'verdict', value: 'muted' })}</li>
        {/if}
      </ul>
      {#if !review.list.query.showNoise}
        <button class="button" onclick={() => review.list.update({ showNoise: true })}>List them <kbd>h</kbd></button>
      {/if}
    {/if}
  {/if}
</Blank>

<style>
  ul {
    padding: var(--space-2) var(--space-4);
    text-align: left;
  }

  li {
    display: flex;
    justify-content: space-between;
    gap: var(--space-5);
    align-items: center;
  }

  .link {
    flex: none;
    min-height: var(--target);
  }
</style>
