<!-- @component Draws its content a task later than what is around it, so that the two do not block the page in one go. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { nextTask } from '../next-task';

  let { children }: { children: Snippet } = $props();
</script>

{#await nextTask() then}{@render children()}{/await}
