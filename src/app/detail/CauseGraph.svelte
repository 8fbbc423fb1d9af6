<script lang="ts">
  import type { CauseGraph } from '../../core/view/detail';
  import { verdictLabel } from '../../core/view/wording';
  import Breakable from '../parts/Breakable.svelte';

  let { graph, onselect }: { graph: CauseGraph; onselect: (id: string) => void } = $props();

  /** A graph that is a little too wide shrinks to fit. A wider one scrolls. */
  const LEAST_ZOOM = 0.82;

  let room = $state(Infinity);
  const arrowhead = $props.id();
  const laidOut = $derived.by(async () => {
    const wanted = graph;
    return (await import('./graph-layout')).layOut(wanted);
  });
</script>

{#await laidOut then { width, height, boxes, arrows }}
  <div class="scroller" data-graph bind:clientWidth={room}>
    <div
      class="graph"
      style:width="{width}px"
      style:height="{height}px"
      style:zoom={Math.max(LEAST_ZOOM, Math.min(1, (room - 1) / width))}
    >
      <svg {width} {height} aria-hidden="true">
        <marker id={arrowhead} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0,0 L8,4 L0,8 z" fill="currentColor" />
        </marker>
        {#each arrows as d, index (index)}
          <path {d} fill="none" stroke="currentColor" marker-end="url(#{arrowhead})" />
        {/each}
      </svg>
      {#each boxes as { node, left, top, width, height } (node.id)}
        <button
          data-tone={node.verdict}
          aria-current={node.selected}
          title={node.label}
          style="left: {left}px; top: {top}px; width: {width}px; height: {height}px"
          onclick={() => node.changeIds[0] !== undefined && onselect(node.changeIds[0])}
        >
          <code><Breakable text={node.label} /></code>
          <span>
            <span class="badge">{node.count > 1 ? `${node.count} × ` : ''}{verdictLabel(node.verdict)}</span>
            {node.detail}
          </span>
        </button>
      {/each}
    </div>
  </div>
{:catch}
  <p class="muted">The graph could not be loaded.</p>
{/await}

<style>
  .scroller {
    overflow-x: auto;
  }

  .graph {
    position: relative;
  }

  svg {
    color: var(--text-muted);
  }

  button {
    position: absolute;
    display: grid;
    align-content: center;
    gap: 3px;
    padding: 0 var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }

  button:hover {
    background: var(--surface-sunken);
  }

  button[aria-current='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  code {
    display: -webkit-box;
    overflow: hidden;
    font-size: var(--text-xs);
    line-height: 1.3;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  button > span {
    overflow: hidden;
    color: var(--text-muted);
    font-size: var(--text-xs);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
