<script lang="ts">
  import { tallyLine } from '../../core/view/summary';
  import { verdictLabel, VERDICTS } from '../../core/view/wording';
  import type { Summary } from '../../worker/summary';
  import Capped from '../parts/Capped.svelte';
  import Chip from './Chip.svelte';

  interface Props {
    units: Summary['units'];
    filterBy: (unit: string) => { pressed: boolean; onclick: (event: MouseEvent) => void };
  }

  let { units, filterBy }: Props = $props();

  const sorted = $derived(units.toSorted((a, b) => b.counts.real - a.counts.real));

  function countsText({ counts }: Summary['units'][number]): string {
    const shown = VERDICTS.filter((verdict) => counts[verdict] > 0 || verdict === 'real');
    return shown.map((verdict) => `${counts[verdict]} ${verdictLabel(verdict)}`).join(', ');
  }
</script>

<div role="group" aria-label="Units">
  <span class="muted">{units.length} units:</span>
  <Capped items={sorted} first={8}>
    {#snippet item(unit)}
      <Chip tone="grey" title={tallyLine(unit.source)} {...filterBy(unit.name)}>
        <code>{unit.name}</code>
        <span class="count">{countsText(unit)}</span>
      </Chip>
    {/snippet}
  </Capped>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    width: 100%;
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }

  .count {
    font-weight: 400;
  }
</style>
