<script lang="ts">
  import type { Messages } from '../state/messages.svelte';

  let { messages }: { messages: Messages } = $props();
</script>

<p class="visually-hidden" role="status">{messages.announcement}</p>

{#if messages.toast}
  <div class="card">
    <span>{messages.toast.text}</span>
    {#if messages.toast.undo}<button class="button small" onclick={() => messages.undo()}>Undo</button>{/if}
  </div>
{/if}

<style>
  div {
    position: fixed;
    bottom: var(--space-5);
    left: 50%;
    z-index: 80;
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: max-content;
    max-width: calc(100vw - 2 * var(--space-4));
    padding: var(--space-2) var(--space-3);
    border-color: var(--border-strong);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    translate: -50%;
  }

  /* Clear of the buttons at the foot. */
  :global(.compact) div {
    bottom: 64px;
  }
</style>
