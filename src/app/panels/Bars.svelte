<!-- @component Labelled bars on one scale. A label filters by its whole bar, and a part by that part. -->
<script lang="ts" module>
  import type { Verdict } from '../../core/model/review';
  import type { Slice } from '../../core/view/overview';

  export interface Bar {
    label: string;
    parts: (Slice & { verdict: Verdict })[];
  }
</script>

<script lang="ts">
  import Capped from '../parts/Capped.svelte';

  let { bars, code = false, onfilter }: { bars: Bar[]; code?: boolean; onfilter: (slice: Slice) => void } = $props();

  const sizeOf = ({ parts }: Bar): number => parts.reduce((sum, { ids }) => sum + ids.length, 0);
  const largest = $derived(bars.reduce((most, bar) => Math.max(most, sizeOf(bar)), 1));
</script>

<div class="bars">
  <Capped items={bars} first={10}>
    {#snippet item(bar)}
      <div class="row">
        <button
          class={['label', { code }]}
          onclick={() => onfilter({ label: bar.label, ids: bar.parts.flatMap(({ ids }) => ids) })}
        >
          {bar.label}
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
    min-height: 24px;
    line-height: 1.3;
  }

  .code {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
  }

  .label:hover {
    text-decoration: underline;
  }

  .bar {
    display: flex;
    gap: 2px;
  }

  .swatch {
    min-width: max-content;
    height: 24px;
    padding-inline: 8px;
    font-size: var(--text-xs);
    font-weight: 600;
  }

  .swatch:hover {
    filter: brightness(0.95);
  }
</style>
