<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import Prose from '../parts/Prose.svelte';
  import type { Messages } from '../state/messages.svelte';

  let { messages }: { messages: Messages } = $props();
</script>

{#if messages.alert}
  <div data-tone="red">
    <CircleAlert size={16} />
    <p role="alert"><Prose text={messages.alert} /></p>
    <button class="button quiet icon" aria-label="Dismiss" onclick={() => (messages.alert = undefined)}>
      <X size={16} />
    </button>
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 6px var(--space-2) 6px var(--space-4);
    border-bottom: 1px solid var(--border);
    background: var(--tone-soft);
    color: var(--tone);
  }

  p {
    flex: 1;
    color: var(--text);
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
