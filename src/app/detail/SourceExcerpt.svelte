<!-- @component One piece of a saved plan's source, with its line numbers. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Excerpt } from '../../core/engine/inspect-source';
  import { compact } from '../compact';
  import Breakable from '../parts/Breakable.svelte';
  import CopyButton from '../parts/CopyButton.svelte';
  import type { Piece } from './monaco/hcl-tokens';
  import { loadEditor } from './monaco/preload';

  let { excerpt }: { excerpt: Excerpt } = $props();

  const { name, file, line, lines, isOwn, linesLeftOut } = $derived(excerpt);
  let coloured = $state.raw<Piece[][]>();
  const shown = $derived(coloured ?? lines.map((text): Piece[] => [{ text }]));

  onMount(() => {
    // Without Monaco the text stays plain.
    loadEditor()
      .then(async () => (coloured = (await import('./monaco/hcl-tokens')).piecesOf(lines)))
      .catch(() => undefined);
  });
</script>

<figure>
  <figcaption>
    <code class="name"><Breakable text={name} /></code>
    <span class="muted">{file}:{line}{isOwn ? '' : ', in a downloaded module'}</span>
    <CopyButton text="{file}:{line}" label="Copy the file and line" />
  </figcaption>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div
    tabindex={compact.current ? 0 : undefined}
    class="lines mono"
    style:--digits="{String(line + lines.length).length}ch"
  >
    {#each shown as pieces, index (index)}
      <div data-line={line + index}>
        <span>
          {#each pieces as { text, kind }, at (at)}<span class={kind}>{text}</span>{/each}
        </span>
      </div>
    {/each}
    {#if linesLeftOut}<p class="muted">… and {linesLeftOut} more lines</p>{/if}
  </div>
</figure>

<style>
  figure {
    margin: 0;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  figcaption {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-2);
    padding: 2px var(--space-1) 2px var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
    font-size: var(--text-sm);
  }

  .name {
    margin-right: auto;
    font-weight: 600;
  }

  .lines {
    padding: var(--space-2) var(--space-3);
    font-size: var(--text-sm);
    line-height: 1.6;
  }

  [data-line] {
    display: grid;
    grid-template-columns: var(--digits) minmax(0, 1fr);
    gap: var(--space-3);
    white-space: pre-wrap;
  }

  /* Wrapped at a phone's width, code is hard to read. */
  :global(.compact) .lines {
    overflow-x: auto;
  }

  :global(.compact) [data-line] {
    grid-template-columns: var(--digits) max-content;
  }

  :global(.compact) .name {
    margin-bottom: calc(-1 * var(--slack));
    padding-top: var(--slack);
  }

  [data-line]::before {
    content: attr(data-line);
    color: var(--text-muted);
    text-align: right;
  }

  .string {
    color: var(--blue);
  }

  .keyword,
  .number {
    color: var(--purple);
  }

  .type {
    color: var(--amber);
  }

  .comment,
  .delimiter,
  .operator {
    color: var(--text-muted);
  }
</style>
