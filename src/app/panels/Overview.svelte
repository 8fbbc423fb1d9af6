<script lang="ts">
  import type { OverviewData, Slice, SourceFix } from '../../core/view/overview';
  import { counted, verdictLabel, VERDICTS } from '../../core/view/wording';
  import Capped from '../parts/Capped.svelte';
  import Code from '../parts/Code.svelte';
  import Prose from '../parts/Prose.svelte';
  import Section from '../parts/Section.svelte';
  import Bars, { type Bar } from './Bars.svelte';
  import Panel from './Panel.svelte';
  import './swatch.css';

  interface Props {
    overview: OverviewData;
    /** Show only these changes, under this label. */
    onfilter: (slice: Slice) => void;
  }

  let { overview, onfilter }: Props = $props();

  const verdicts = $derived(VERDICTS.filter((verdict) => overview.modules.some(({ ids }) => ids[verdict])));
  const modules: Bar[] = $derived(
    overview.modules.map(({ label, ids, danger }) => ({
      label,
      danger,
      parts: verdicts
        .map((verdict) => ({ verdict, label: `${label}, ${verdictLabel(verdict)}`, ids: ids[verdict] ?? [] }))
        .filter((part) => part.ids.length > 0),
    })),
  );

  function noiseBar(slice: Slice): Bar {
    return { label: slice.label, parts: [{ ...slice, verdict: 'noise' }] };
  }

  function gain({ removes, ids }: SourceFix): string {
    if (removes === 0) return `Shortens ${counted(ids.length, 'change')}`;
    return `Removes ${counted(removes, 'change')}${ids.length > removes ? `, shortens ${ids.length - removes}` : ''}`;
  }
</script>

<Panel title="Overview" lead="Where the changes lie, and what accounts for the noise. Click a bar to list its changes.">
  {#if modules.length === 0}
    <p>There are no changes to draw.</p>
  {:else}
    <div class="columns">
      <div class="column">
        <Section title="Changes by module">
          <p class="legend">
            {#each verdicts as verdict (verdict)}
              <span class="badge swatch" data-tone={verdict}>{verdictLabel(verdict)}</span>
            {/each}
          </p>
          <Bars bars={modules} code {onfilter} />
        </Section>
        {#if overview.rules.length > 0}
          <Section title="Noise by rule"><Bars bars={overview.rules.map(noiseBar)} {onfilter} /></Section>
        {/if}
        {#if overview.causes.length > 0}
          <Section title="Noise by cause"><Bars bars={overview.causes.map(noiseBar)} code {onfilter} /></Section>
        {/if}
      </div>
      <Section title="Fix the noise at its source">
        <Capped items={overview.fixes} first={6}>
          {#snippet item(fix, index)}
            <div class="card" data-fix>
              <p class="head">
                <strong>{fix.label}</strong>
                <button class="link" onclick={() => onfilter({ label: fix.label, ids: fix.ids })}>{gain(fix)}</button>
              </p>
              <p><Prose text={fix.text} /></p>
              {#if fix.code}
                <details open={index === 0}><summary class="muted">Code</summary><Code code={fix.code} /></details>
              {/if}
            </div>
          {/snippet}
        </Capped>
        {#if overview.fixes.length === 0}<p class="muted">This review has no noise to fix.</p>{/if}
      </Section>
    </div>
  {/if}
</Panel>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
    gap: var(--space-5) 40px;
  }

  .column {
    display: grid;
    align-content: start;
    gap: var(--space-5);
  }

  .legend,
  .head {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-2);
  }

  .head {
    align-items: baseline;
    justify-content: space-between;
  }

  summary {
    width: fit-content;
    padding-block: 3px;
    font-size: var(--text-sm);
  }

  .head button {
    min-height: var(--target);
    font-size: var(--text-sm);
  }

  strong {
    font-weight: 600;
  }

  .card {
    padding: var(--space-2) var(--space-3);
  }

  @media (width < 900px) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
