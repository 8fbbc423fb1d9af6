<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { onShortcut } from '../shortcuts';

  let { text = $bindable(), label, onenter }: { text: string; label: string; onenter: () => void } = $props();

  let input: HTMLInputElement;

  /** Both keys give the keyboard back to the list. */
  function onkeydown({ key }: KeyboardEvent): void {
    if (key !== 'Enter' && key !== 'Escape') return;
    input.blur();
    if (key === 'Enter') onenter();
    else text = '';
  }
</script>

<svelte:window onkeydown={onShortcut({ '/': () => (input.focus(), input.select()) })} />

<div>
  <Search size={14} />
  <input
    bind:this={input}
    bind:value={text}
    class="field"
    type="search"
    aria-label={label}
    aria-keyshortcuts="/"
    placeholder={label}
    spellcheck="false"
    autocomplete="off"
    autocapitalize="off"
    {onkeydown}
  />
  {#if !text}<kbd aria-hidden="true">/</kbd>{/if}
</div>

<style>
  div {
    position: relative;
    display: flex;
    align-items: center;
    width: 100%;
    color: var(--text-muted);
  }

  input {
    width: 100%;
    min-height: max(30px, var(--target));
    padding-left: 28px;
    color: var(--text);
    text-overflow: ellipsis;
  }

  input:placeholder-shown {
    padding-right: 28px;
  }

  div > :global(svg),
  kbd {
    position: absolute;
    pointer-events: none;
  }

  div > :global(svg) {
    left: 9px;
  }

  kbd {
    right: 7px;
  }

  @media (hover: none) {
    kbd {
      display: none;
    }
  }
</style>
