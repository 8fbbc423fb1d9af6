<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { matters } from '../../core/view/summary';
  import { actionSymbol, verdictLabel } from '../../core/view/wording';
  import type { Row } from '../../worker/list/types';
  import Breakable from '../parts/Breakable.svelte';

  interface Props {
    row: Row;
    id: string;
    open: boolean;
    cursor: boolean;
    picked: boolean;
    viewed: boolean;
    noted: boolean;
    onclick: (event: MouseEvent) => void;
    onexpand: () => void;
  }

  let { row, id, open, cursor, picked, viewed, noted, onclick, onexpand }: Props = $props();

  const change = $derived(row.kind === 'change' ? row : undefined);

  function expand(event: MouseEvent): void {
    event.stopPropagation();
    onexpand();
  }
</script>

<!-- The tree around the rows has the focus, and takes the keys. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
<div
  {id}
  class={['row', row.kind, { open, cursor, picked, viewed }]}
  style:--depth={row.kind === 'group' ? row.depth : Math.max(0, row.depth - 1)}
  role="treeitem"
  aria-level={row.depth + 1}
  aria-expanded={'expanded' in row ? row.expanded : undefined}
  aria-selected={open || picked}
  data-address={change?.address}
  data-section={change?.section}
  data-verdict={change?.verdict}
  {onclick}
>
  {#if row.kind === 'group'}
    <span class="chevron"><ChevronRight size={14} /></span>
    <span class={['text', row.code ? 'mono' : 'eyebrow']}><Breakable text={row.title} /></span>
    <span class="count muted">{row.count}</span>
  {:else if row.kind === 'gone'}
    <span class="symbol" data-tone="grey" aria-hidden="true">{actionSymbol(row)}</span>
    <span class="text muted">
      <s class="mono"><Breakable text={row.address} /></s>
      <span class="hint">{row.unit === undefined ? '' : `${row.unit} · `}{row.action} · no longer planned</span>
    </span>
  {:else}
    <span class="symbol" data-tone={matters(row) ? row.action : 'grey'} aria-hidden="true">{actionSymbol(row)}</span>
    <span class="text">
      {#if row.kind === 'fold'}
        <strong>{row.title}</strong>
      {:else}
        {const cut = $derived(row.module && row.address.startsWith(row.module) ? row.module.length + 1 : 0)}
        <span class="mono">
          <span class="muted"><Breakable text={row.address.slice(0, cut)} /></span><wbr /><Breakable
            text={row.address.slice(cut)}
          />
        </span>
      {/if}
      <span class="below">
        <span class="hint muted">
          {change?.unit === undefined ? '' : `${change.unit} · `}{change?.deposed ? 'deposed · ' : ''}{row.hint}
        </span>
        <span class="signs">
          {#if change?.findings}<TriangleAlert
              size={14}
              color="var(--red)"
              role="img"
              aria-label="Has a finding"
            />{/if}
          {#if noted}<MessageSquare size={13} role="img" aria-label="Has a note" />{/if}
          {#if change?.revised}<span class="badge" data-tone="accent">{change.revised}</span>{/if}
          {#if row.access && row.access !== 'same'}<span class="badge" data-tone={row.access}>{row.access}</span>{/if}
          {#if row.verdict !== 'real'}<span class="badge" data-tone={row.verdict}>
              {verdictLabel(row.verdict)}
            </span>{/if}
          {#if viewed}<Check size={14} color="var(--green)" role="img" aria-label="Viewed" />{/if}
          {#if row.kind === 'fold'}
            <span class="chevron" aria-hidden="true" title="List them" onclick={expand}>
              <ChevronRight size={14} />
            </span>
          {/if}
        </span>
      </span>
    </span>
  {/if}
</div>

<style>
  .row {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    padding: 4px var(--space-3) 4px calc(var(--space-3) + var(--depth) * 14px);
    line-height: 18px;
    cursor: pointer;
    user-select: none;
  }

  :global(.compact) .row {
    padding-block: 7px;
  }

  @media (hover: hover) {
    .row:hover {
      background: var(--surface-hover);
    }
  }

  .row.gone {
    background: none;
    cursor: default;
  }

  .row:is(.open, .picked) {
    background: var(--surface-selected);
  }

  .open {
    box-shadow: inset 3px 0 var(--accent);
  }

  .picked .symbol {
    outline: 2px solid var(--accent);
  }

  :global([role='tree']:focus-visible) .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .group {
    align-items: center;
    min-height: var(--target);
    padding-block: 9px var(--space-1);
  }

  .group .mono {
    font-weight: 600;
  }

  .text {
    display: grid;
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .viewed .text {
    color: var(--text-muted);
  }

  .below {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    min-width: 0;
  }

  .hint {
    overflow: hidden;
    font-size: var(--text-sm);
    line-height: 16px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .count {
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }

  .symbol,
  .chevron {
    display: grid;
    flex: none;
    place-items: center;
    width: 18px;
    height: 18px;
  }

  .symbol {
    border-radius: 4px;
    background: var(--tone-soft);
    color: var(--tone);
    font: 700 var(--text-md) / 1 var(--font-mono);
  }

  .chevron,
  .signs {
    color: var(--text-muted);
  }

  .fold .chevron {
    box-sizing: content-box;
    margin: calc((18px - max(34px, var(--target))) / 2);
    padding: calc((max(34px, var(--target)) - 18px) / 2);
  }

  [aria-expanded='true'] .chevron {
    rotate: 90deg;
  }

  .signs {
    display: flex;
    flex: none;
    align-items: center;
    gap: 5px;
    min-height: 18px;
  }
</style>
