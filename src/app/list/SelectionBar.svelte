<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Place } from '../state/place.svelte';

  let { place }: { place: Place } = $props();
</script>

<div role="group" aria-label="Selection">
  <strong>{place.picked.size} selected</strong>
  <button class="button small" onclick={() => place.copyTargets()}>Copy -target flags</button>
  <button class="button small" onclick={() => place.mark(place.selection, true)}>Mark viewed</button>
  <button class="button quiet icon" aria-label="Clear the selection" onclick={() => place.picked.clear()}>
    <X size={14} />
  </button>
</div>

<style>
  div {
    position: sticky;
    bottom: 0;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    padding: 6px var(--space-1) 6px var(--space-3);
    border-top: 1px solid var(--border);
    background: var(--accent-soft);
  }

  strong {
    flex: 1 0 auto;
  }
</style>
