<!-- @component Labelled bars on one scale. A label filters by its whole bar, and a part by that part. -->
<script lang="ts" module>
  import type { Verdict } from '../../core/model/review';
  import type { ModuleSlice, Slice } from '../../core/view/overview';

  export interface Bar {
    label: string;
    danger?: ModuleSlice['danger'];
    parts: (Slice & { verdict: Verdict })[];
  }
</script>

<script lang="ts">
  import Breakable from '../parts/Breakable.svelte';
  import Capped from '../parts/Capped.svelte';

  let { bars, code = false, onfilter }: { bars: Bar[]; code?: boolean; onfilter: (slice: Slice) => void } = $props();

  const sizeOf = ({ parts }: Bar): number => parts.reduce((sum, { ids }) => sum + ids.length, 0);
  const largest = $derived(bars.reduce((most, bar) => Math.max(most, sizeOf(bar)), 1));
  /** No grave finding waits behind "more". */
  const grave = $derived(bars.filter(({ danger }) => danger?.severity && danger.severity !== 'medium').length);
</script>

<div class="bars">
  <Capped items={bars} first={Math.max(10, grave)}>
    {#snippet item(bar)}
      <div class="row">
        <button class="label" onclick={() => onfilter({ label: bar.label, ids: bar.parts.flatMap(({ ids }) => ids) })}>
          <span class={{ mono: code }}><Breakable text={bar.label} /></span>
          {#if bar.danger}<span class="danger" data-tone={bar.danger.severity ?? 'grey'}>{bar.danger.title}</span>{/if}
        </button>
        <div class="bar">
          {#each bar.parts as { label, ids, verdict } (verdict)}
            <button
              class="swatch"
              data-tone={verdict}
              style:width="{(100 * ids.length) / largest}%"
              aria-label="{label}: {ids.length}"
              title="{label}: {ids.length}"
              onclick={() => onfilter({ label, ids })}
            >
              {ids.length}
            </button>
          {/each}
        </div>
      </div>
    {/snippet}
  </Capped>
</div>

<style>
  .bars {
    display: grid;
    gap: var(--space-1);
  }

  .row {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: center;
    gap: var(--space-3);
  }

  .label {
    min-height: var(--target);
    line-height: 1.3;
  }

  .danger {
    display: block;
    color: var(--tone);
    font-size: var(--text-xs);
  }

  .label:hover > :first-child {
    text-decoration: underline;
  }

  .bar {
    display: flex;
    gap: 2px;
  }

  .swatch {
    position: relative;
    min-width: max-content;
    height: 24px;
    padding-inline: 8px;
    font-size: var(--text-xs);
    font-weight: 600;
  }

  /* A finger has more room than the bar shows. */
  .swatch::after {
    content: '';
    position: absolute;
    inset: calc((22px - var(--target)) / 2) 0;
  }

  .swatch:hover {
    filter: brightness(0.95);
  }

  @media (width < 760px) {
    .row {
      grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    }
  }
</style>
