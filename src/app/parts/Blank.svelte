<!-- @component A short message in the middle of an empty pane. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<div>
  <h3>{title}</h3>
  {@render children()}
</div>

<style>
  div {
    display: grid;
    place-content: safe center;
    justify-items: center;
    gap: var(--space-3);
    max-width: 480px;
    height: 100%;
    margin-inline: auto;
    padding: var(--space-5);
    overflow-y: auto;
    text-align: center;
  }

  h3 {
    font-size: var(--text-xl);
  }
</style>
