<!-- @component A sentence in which addresses, and the parts in backticks, are code. All of it stays text. -->
<script lang="ts">
  import { proseParts } from '../../core/view/prose';

  let { text }: { text: string } = $props();
</script>

{#each proseParts(text) as part, index (index)}{#if part.isCode}<code>{part.text}</code>{:else}{part.text}{/if}{/each}
