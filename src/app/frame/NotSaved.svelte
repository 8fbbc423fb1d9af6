<!-- @component Says so where the review, or the work on it, is in no storage. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { hrefOf } from '../route';
  import type { Workspace } from '../state/workspace.svelte';

  let { workspace }: { workspace: Workspace } = $props();

  const { review, unsavedReview } = $derived(workspace);
  const status = $derived(review?.saving.status);
</script>

<div aria-live="polite">
  {#if review && (status === 'failed' || status === 'deleted')}
    <div class="line">
      <TriangleAlert size={16} />
      <p>
        <strong>Not saved.</strong>
        {status === 'failed'
          ? 'This browser’s storage is full or unavailable.'
          : 'It was deleted in another tab, or the browser cleared its storage.'}
      </p>
      <button class="button small" onclick={() => review.save()}>Save again</button>
    </div>
  {:else if !review && unsavedReview}
    <div class="line">
      <TriangleAlert size={16} />
      <p>Your marks and notes on {unsavedReview.record.name} are not saved. Opening another plan drops them.</p>
      <a href={hrefOf({ id: unsavedReview.id })}>Go back to it</a>
    </div>
  {/if}
</div>

<style>
  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 6px var(--space-4);
    border-bottom: 1px solid var(--border);
    background: var(--amber-soft);
    color: var(--amber);
  }

  p {
    flex: 1;
    color: var(--text);
    overflow-wrap: anywhere;
  }
</style>
