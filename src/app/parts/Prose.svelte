<!-- @component A sentence in which addresses, and the parts in backticks, are code. All of it stays text. -->
<script lang="ts">
  import { proseParts } from '../../core/view/prose';
  import Breakable from './Breakable.svelte';

  let { text }: { text: string } = $props();
</script>

{#each proseParts(text) as part, index (index)}{#if part.isCode}<code>
      <Breakable text={part.text} />
    </code>{:else}{part.text}{/if}{/each}
