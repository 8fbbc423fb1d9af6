<!-- @component The review's counts. Each is a filter. -->
<script lang="ts">
  import type { Source } from '../../core/model/review';
  import { counted, verdictLabel, VERDICTS } from '../../core/view/wording';
  import type { Facet } from '../../worker/list/types';
  import type { OpenReview } from '../state/open-review.svelte';
  import Chip from './Chip.svelte';
  import Units from './Units.svelte';

  interface Props {
    review: OpenReview;
    filterBy: (facet: Facet) => { pressed: boolean; onclick: (event: MouseEvent) => void };
    /** Offered where two states can be compared the other way round. */
    onswap?: () => void;
  }

  let { review, filterBy, onswap }: Props = $props();

  type Tally = keyof Source['tally'];

  const TALLIES: Tally[] = ['import', 'add', 'change', 'destroy', 'forget', 'invoke'];
  const BETWEEN_STATES: Partial<Record<Tally, string>> = { add: 'added', change: 'changed', destroy: 'removed' };
  const REVISIONS = [
    { value: 'new', tone: 'green' },
    { value: 'different', tone: 'amber' },
    { value: 'unchanged', tone: 'grey' },
    { value: 'gone', tone: 'grey' },
  ] as const;

  const { counts, sources, toReview, revision, units, perpetual } = $derived(review.summary);
  const sum = (of: (source: Source) => number): number => sources.reduce((total, source) => total + of(source), 0);
  const twoStates = $derived(sources[0]?.kind === 'states');
  const tool = $derived(sources.every((source) => source.tool === 'opentofu') ? 'OpenTofu' : 'Terraform');
  const tallies = $derived(
    TALLIES.map((value) => ({ value, count: sum(({ tally }) => tally[value]) })).filter(
      ({ value, count }) => count > 0 || value in BETWEEN_STATES,
    ),
  );
  const growth = $derived(sum(({ managedDelta }) => managedDelta));
  const left = $derived(toReview.filter((id) => !review.annotations.viewed.has(id)).length);
  const notes = $derived(review.annotations.noted.size);
</script>

<div class="counts">
  <div role="group" aria-label="Verdicts">
    {#each VERDICTS.filter((verdict) => counts[verdict] > 0 || verdict === 'real') as value (value)}
      <Chip tone={value} {...filterBy({ kind: 'verdict', value })}>{counts[value]} {verdictLabel(value)}</Chip>
    {/each}
    {#if perpetual.length > 0}
      <Chip tone="grey" {...filterBy({ kind: 'changes', value: 'possible perpetual diffs', ids: perpetual })}>
        {counted(perpetual.length, 'may be a perpetual diff', 'may be perpetual diffs')}
      </Chip>
    {/if}
    {#if notes > 0}
      <Chip tone="amber" title="List the changes with notes" {...filterBy({ kind: 'annotation', value: 'with notes' })}>
        {counted(notes, 'note')}
      </Chip>
    {/if}
  </div>

  {#if revision}
    <div role="group" aria-label="Since the last revision">
      <span class="muted">Since last time:</span>
      {#each REVISIONS as { value, tone } (value)}
        <Chip {tone} {...filterBy({ kind: 'revision', value })}>{revision[value]} {value}</Chip>
      {/each}
    </div>
  {/if}

  <p class="muted">
    {twoStates ? 'Two states' : tool}:
    {#each tallies as { value, count }, index (value)}
      {index > 0 ? ', ' : ''}<Chip {...filterBy({ kind: 'tally', value })}>
        {count}
        {twoStates ? (BETWEEN_STATES[value] ?? value) : `to ${value}`}
      </Chip>
    {/each}
    <span class="growth">
      ·
      {growth === 0
        ? 'as many managed resources as before'
        : counted(Math.abs(growth), `${growth > 0 ? 'more' : 'fewer'} managed resource`)}
    </span>
  </p>

  {#if onswap}<button class="link" onclick={onswap}>Swap older and newer</button>{/if}

  {#if toReview.length > 0}
    {const viewed = $derived(toReview.length - left)}
    <div class="viewed">
      <Chip {...filterBy({ kind: 'annotation', value: 'not viewed' })} title="List what is not viewed">
        {viewed} of {toReview.length} viewed{viewed > 0 ? `, ${left} left` : ''}
      </Chip>
      <progress aria-label="Viewed" max={toReview.length} value={viewed}></progress>
    </div>
  {/if}
</div>

{#if units.length > 0}<Units {units} filterBy={(value) => filterBy({ kind: 'unit', value })} />{/if}

<style>
  .counts,
  .counts > div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
  }

  .counts {
    width: 100%;
    column-gap: var(--space-4);
    font-size: var(--text-sm);
  }

  progress {
    width: 72px;
    height: 5px;
    border: 0;
    border-radius: 3px;
    background: var(--border);
    overflow: hidden;
    appearance: none;
  }

  progress::-webkit-progress-bar {
    background: none;
  }

  progress::-webkit-progress-value {
    background: var(--green);
  }

  progress::-moz-progress-bar {
    background: var(--green);
  }

  .viewed {
    margin-left: auto;
  }

  .link {
    min-height: var(--target);
  }

  @media (width < 760px) {
    .counts {
      column-gap: var(--space-2);
    }

    .counts > [role='group'] {
      display: contents;
    }

    p,
    .link {
      order: 1;
    }
  }

  :global(.compact) :is(progress, .growth) {
    display: none;
  }
</style>
