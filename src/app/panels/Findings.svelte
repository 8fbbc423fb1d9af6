<!-- @component Findings, equal ones folded into one line. Pass it the dangers at the top, and the advice apart. -->
<script lang="ts">
  import type { Finding } from '../../core/model/finding';
  import { foldFindings } from '../../core/view/summary';
  import Capped from '../parts/Capped.svelte';
  import FindingFold from './FindingFold.svelte';

  interface Props {
    findings: Finding[];
    onselect: (id: string) => void;
    /** Offered beside advice. */
    onmigrate?: () => void;
    ondismiss?: () => void;
  }

  let { findings, onselect, onmigrate, ondismiss }: Props = $props();

  const folds = $derived(foldFindings(findings));
</script>

{#if folds.length > 0}
  <section aria-label={folds[0]?.severity === 'advice' ? 'Advice' : 'Findings'}>
    <Capped items={folds} first={5}>
      {#snippet item(fold)}<FindingFold {fold} {onselect} {onmigrate} {ondismiss} />{/snippet}
      {#snippet around(more)}<p>{@render more()}</p>{/snippet}
    </Capped>
  </section>
{/if}

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
    max-height: 40dvh;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  :global(.compact) section {
    max-height: none;
  }

  p {
    padding-inline: var(--space-4);
  }
</style>
