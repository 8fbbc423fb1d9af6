<!-- @component A count that switches a filter. With a tone it is a pill; without, it stands in running text. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    pressed: boolean;
    tone?: string;
    title?: string;
    onclick: () => void;
    children: Snippet;
  }

  let { pressed, tone, title, onclick, children }: Props = $props();
</script>

<button data-tone={tone} aria-pressed={pressed} {title} {onclick}>{@render children()}</button>

<style>
  button {
    min-height: 24px;
    border-radius: 4px;
    color: var(--text);
    font-variant-numeric: tabular-nums;
    text-underline-offset: 3px;
  }

  button:not([data-tone]):is(:hover, [aria-pressed='true']) {
    color: var(--accent);
    text-decoration: underline;
  }

  [data-tone] {
    padding-inline: 10px;
    border-radius: 12px;
    background: var(--tone-soft);
    color: var(--tone);
    font-weight: 600;
  }

  [data-tone]:hover {
    box-shadow: inset 0 0 0 1px var(--tone);
  }

  [data-tone][aria-pressed='true'] {
    background: var(--tone);
    color: var(--surface);
  }
</style>
