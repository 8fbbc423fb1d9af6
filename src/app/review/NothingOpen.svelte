<!-- @component Stands in for the detail where no change matters, or the URL names none of this review. -->
<script lang="ts">
  import { counted } from '../../core/view/wording';
  import Blank from '../parts/Blank.svelte';
  import type { OpenReview } from '../state/open-review.svelte';

  let { review }: { review: OpenReview } = $props();

  const { headline, partial, setAside, counts, toReview } = $derived(review.summary);
</script>

<Blank title={toReview.length > 0 ? 'Choose a change from the list' : headline}>
  {#if toReview.length === 0}
    {#if partial}<p>Read the notices above: this input does not show the whole plan.</p>{/if}
    {#if setAside.length > 0 || counts.muted > 0}
      <p class="muted">What was set aside:</p>
      <ul class="card">
        {#each setAside as { title, changes }, index (index)}
          <li>{title}<span class="muted">{counted(changes, 'change')}</span></li>
        {/each}
        {#if counts.muted > 0}
          <li>Your mute rules<span class="muted">{counted(counts.muted, 'change')}</span></li>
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
    padding-block: 3px;
  }

  span {
    flex: none;
  }
</style>
