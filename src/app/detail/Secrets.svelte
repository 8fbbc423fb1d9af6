<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import { pathText } from '../../core/base/words';
  import Capped from '../parts/Capped.svelte';
  import type { Reveal, Revealing } from './revealing.svelte';

  let { revealing, onreveal }: { revealing: Revealing; onreveal: Reveal } = $props();
</script>

<div class="secrets">
  <Capped items={revealing.secrets} first={3}>
    {#snippet item(secret)}
      {const isShown = $derived(revealing.current === secret)}
      <button
        class="button small quiet"
        onclick={() => (isShown ? revealing.hide() : revealing.show(secret.trail, onreveal))}
      >
        {#if isShown}<EyeOff size={14} /> Hide{:else}<Eye size={14} /> Reveal{/if}
        <code>{pathText(secret.path)}</code>
      </button>
    {/snippet}
  </Capped>
</div>

<style>
  .secrets {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-1);
    padding: var(--space-1) var(--space-2);
    border-top: 1px solid var(--border);
  }

  button {
    max-width: 100%;
  }

  code {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
