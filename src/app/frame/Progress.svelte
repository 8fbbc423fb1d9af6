<script lang="ts">
  import type { Progress } from '../state/loader.svelte';

  let { progress, oncancel }: { progress: Progress; oncancel: () => void } = $props();
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && oncancel()} />

<div class="card">
  <p aria-live="polite"><strong>{progress.title}</strong><span class="muted">{progress.stage}…</span></p>
  <button class="button" onclick={oncancel}>Cancel</button>
  <div role="progressbar" aria-label="Opening"></div>
</div>

<style>
  .card {
    position: fixed;
    top: 30%;
    left: 50%;
    z-index: 70;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-2) var(--space-4);
    width: min(400px, 100vw - 2 * var(--space-4));
    padding: var(--space-4);
    box-shadow: var(--shadow);
    translate: -50%;
    /* A small file is open before this shows. */
    animation: appear 150ms 200ms backwards;
  }

  p {
    display: grid;
    overflow-wrap: anywhere;
  }

  /* The browser's own bar is painted anew in every frame, which takes time from the worker. */
  [role='progressbar'] {
    grid-column: 1 / -1;
    height: 4px;
    border-radius: 2px;
    background: var(--accent-soft);
    overflow: hidden;
  }

  [role='progressbar']::after {
    content: '';
    display: block;
    width: 25%;
    height: 100%;
    background: var(--accent);
    animation: sweep 1.4s steps(20) infinite alternate;
  }

  @keyframes sweep {
    to {
      transform: translateX(300%);
    }
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
