<!-- @component A count that switches a filter. With a tone it is a pill; without, it stands in running text. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    pressed: boolean;
    tone?: string;
    title?: string;
    onclick: (event: MouseEvent) => void;
    children: Snippet;
  }

  let { pressed, tone, title, onclick, children }: Props = $props();
</script>

<button data-tone={tone} aria-pressed={pressed} {title} {onclick}><span>{@render children()}</span></button>

<style>
  button {
    min-height: var(--target);
    border-radius: 4px;
    color: var(--text);
    font-variant-numeric: tabular-nums;
    letter-spacing: inherit;
  }

  /* Its lines stay as close as text, however high the button is. */
  button:not([data-tone]) {
    margin-block: calc(-1 * var(--slack));
    text-decoration: underline dotted 1px var(--border-strong);
    text-underline-offset: 4px;
  }

  button:not([data-tone])[aria-pressed='true'] {
    color: var(--accent);
    text-decoration: underline 2px;
  }

  /* The pill stays slim where the button is as high as a finger needs. */
  [data-tone] span {
    display: block;
    padding: clamp(3px, var(--target) / 2 - 9px, 6px) 10px;
    border-radius: 15px;
    background: var(--tone-soft);
    color: var(--tone);
    font-weight: 600;
  }

  [data-tone][aria-pressed='true'] span {
    background: var(--tone);
    color: var(--surface);
  }

  @media (hover: hover) {
    button:not([data-tone]):hover {
      color: var(--accent);
      text-decoration: underline;
    }

    [data-tone]:hover span {
      box-shadow: inset 0 0 0 1px var(--tone);
    }
  }
</style>
