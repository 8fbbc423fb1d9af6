<!-- @component Draws the first few items of a list of any length, and more on request. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';

  interface Props {
    items: T[];
    first: number;
    item: Snippet<[T, number]>;
    /** Puts the button into the element that the list's parent needs. */
    around?: Snippet<[Snippet]>;
  }

  const STEP = 100;

  let { items, first, item, around }: Props = $props();

  let extra = $state(0);
  // A button in place of a single item would save nothing.
  const limit = $derived(items.length === first + extra + 1 ? items.length : first + extra);
  const left = $derived(items.length - limit);
</script>

{#snippet more()}
  <button class="link" onclick={() => (extra += STEP)}>
    Show {Math.min(left, STEP)} more{left > STEP ? ` of ${left}` : ''}
  </button>
{/snippet}

{#each items.slice(0, limit) as each, index (index)}{@render item(each, index)}{/each}
{#if left > 0}
  {#if around}{@render around(more)}{:else}{@render more()}{/if}
{/if}

<style>
  button {
    justify-self: start;
    min-height: var(--target);
    font-size: var(--text-sm);
  }
</style>
