<!-- @component A scrolling pane whose address stays in sight. It fills its parent. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Breakable from '../parts/Breakable.svelte';
  import CopyButton from '../parts/CopyButton.svelte';

  interface Props {
    /** The pane scrolls back to its top when this changes. */
    id: string;
    address: string;
    besideAddress?: Snippet;
    belowAddress?: Snippet;
    children: Snippet;
  }

  let { id, address, besideAddress, belowAddress, children }: Props = $props();

  let pane: HTMLElement;
  /** Setting `scrollTop` forces a layout, which most steps can do without. */
  let hasScrolled = false;
  const subject = $derived(id);
  $effect(() => {
    if (subject && hasScrolled) pane.scrollTop = 0;
  });
</script>

<article
  bind:this={pane}
  data-detail={address}
  aria-label="Details"
  onscroll={() => (hasScrolled = pane.scrollTop > 0)}
>
  <header>
    <div class="line">
      <h2><Breakable text={address} /></h2>
      <CopyButton text={address} label="Copy the address" />
      {@render besideAddress?.()}
    </div>
    {@render belowAddress?.()}
  </header>
  {@render children()}
</article>

<style>
  article {
    position: relative;
    flex: 1;
    height: 100%;
    min-width: 0;
    overflow: hidden auto;
    overflow-wrap: anywhere;
    scroll-padding-top: 80px;
    container-type: size;
  }

  header {
    position: sticky;
    top: 0;
    z-index: 20;
    display: grid;
    gap: 2px;
    padding: 10px var(--space-4) var(--space-2);
    box-shadow: 0 1px var(--border);
    background: var(--surface);
  }

  .line {
    display: flex;
    align-items: start;
    gap: 2px;
  }

  h2 {
    margin-right: var(--space-1);
    align-content: center;
    min-height: var(--target);
    font: 600 0.875rem / 1.3 var(--font-mono);
  }

  /* A phone has no height to spare. */
  :global(.compact) header {
    position: static;
    gap: 0;
    padding-block: var(--space-1);
  }

  @media (height < 480px) {
    header {
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: center;
    }

    header > :global(:nth-child(n + 3)) {
      grid-column: 1 / -1;
    }
  }

  :global(.compact) h2 {
    flex: 1;
    font-size: var(--text-md);
  }
</style>
