<!-- @component A modal dialog that is open for as long as it is mounted. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    onclose: () => void;
    /** Closing it would lose what was typed, so a click outside does not. */
    holdsInput?: boolean;
    children: Snippet;
    /** The buttons at the foot. */
    actions?: Snippet;
  }

  let { title, onclose, holdsInput = false, children, actions }: Props = $props();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    // The browser gives the focus back when a dialog is closed, but not when it is removed.
    return () => opener instanceof HTMLElement && opener.focus();
  }
</script>

<dialog class="card" aria-label={title} closedby={holdsInput ? 'closerequest' : 'any'} {onclose} {@attach show}>
  <h2>{title}</h2>
  <div class="body">{@render children()}</div>
  {#if actions}<div class="actions">{@render actions()}</div>{/if}
  <button class="button quiet icon close" aria-label="Close" onclick={onclose}><X size={16} /></button>
</dialog>

<style>
  dialog {
    --top: min(10dvh, max(var(--space-3), 50dvh - 360px));
    flex-direction: column;
    width: min(580px, 100vw - 2 * var(--space-3));
    max-width: none;
    max-height: calc(100dvh - var(--top) - var(--space-3));
    margin-top: var(--top);
    padding: var(--space-4) 0 0;
    box-shadow: var(--shadow);
    color: inherit;
    overflow-wrap: anywhere;
  }

  dialog[open] {
    display: flex;
  }

  dialog::backdrop {
    background: rgb(10 12 18 / 0.45);
  }

  h2 {
    margin: 2px 48px var(--space-2) 20px;
    font-size: var(--text-lg);
  }

  /* Only this scrolls, so the buttons stay in view in a short window. */
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-1) 20px 20px;
    overflow-y: auto;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: var(--space-2);
    padding: var(--space-3) 20px;
    border-top: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .close {
    position: absolute;
    top: calc(26px - max(28px, var(--target)) / 2);
    right: calc(26px - max(28px, var(--target)) / 2);
  }
</style>
