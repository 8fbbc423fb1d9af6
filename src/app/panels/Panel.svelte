<!-- @component A view that takes the place of the list and the diff. It fills its parent. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, lead, children }: { title: string; lead: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <div>
    <header>
      <h2>{title}</h2>
      <p class="muted">{lead}</p>
    </header>
    {@render children()}
  </div>
</section>

<style>
  section {
    position: relative;
    flex: 1;
    height: 100%;
    min-width: 0;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  :global(.compact) section {
    height: auto;
  }

  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    max-width: 1240px;
    margin-inline: auto;
    padding: var(--space-5) var(--space-4);
  }

  h2 {
    margin-bottom: 2px;
    font-size: var(--text-lg);
  }
</style>
