<script lang="ts">
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { spellLine } from '../../core/view/draw/spell';
  import type { Unseen } from '../../core/view/hard-to-see';
  import { pathText } from '../../core/view/wording';
  import Capped from '../parts/Capped.svelte';

  let { notes }: { notes: Unseen[] } = $props();
</script>

{#if notes.length > 0}
  <div role="note" aria-label="Differences that are hard to see">
    <Capped items={notes} first={4}>
      {#snippet item({ path, sentence })}
        <p><ScanSearch size={14} /><span><code>{spellLine(pathText(path))}</code> {sentence}</span></p>
      {/snippet}
    </Capped>
  </div>
{/if}

<style>
  div {
    padding: 6px var(--space-4);
    border-bottom: 1px solid var(--border);
    background: var(--amber-soft);
  }

  p {
    display: flex;
    gap: var(--space-2);
  }

  p > :global(svg) {
    margin-top: 3px;
    color: var(--amber);
  }

  code {
    margin-right: var(--space-1);
    font-weight: 600;
  }
</style>
