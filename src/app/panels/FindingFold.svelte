<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Finding } from '../../core/model/finding';
  import { spellLine } from '../../core/view/draw/spell';
  import type { FoldedFinding } from '../../core/view/summary';
  import Capped from '../parts/Capped.svelte';
  import FindingBody from '../parts/FindingBody.svelte';
  import ChangeLinks from './ChangeLinks.svelte';

  interface Props {
    fold: FoldedFinding;
    onselect: (id: string) => void;
    onmigrate?: () => void;
    ondismiss?: () => void;
  }

  let { fold, onselect, onmigrate, ondismiss }: Props = $props();

  let open = $state(false);
  const isAdvice = $derived(fold.severity === 'advice');

  function subjectOf({ unit, address }: Finding): string {
    return spellLine(unit === undefined ? address : `${unit}: ${address}`);
  }
</script>

<div class={{ open }} data-finding={fold.id} data-tone={fold.severity}>
  <div class="line">
    <button class="toggle" aria-expanded={open} onclick={() => (open = !open)}>
      <ChevronRight size={14} />
      <span class="badge">{fold.severity}</span>
      <span class="title">{fold.title}</span>
      <code class="muted">
        {fold.findings.length > 1 ? `${fold.findings.length} resources` : fold.findings.map(subjectOf).join()}
      </code>
    </button>
    {#if isAdvice && onmigrate}<button class="button small quiet" onclick={onmigrate}>Migrate</button>{/if}
    {#if isAdvice && ondismiss}<button class="button small quiet" onclick={ondismiss}>Switch off</button>{/if}
  </div>
  {#if open}
    <div class="members">
      <Capped items={fold.findings} first={5}>
        {#snippet item(finding)}
          <div>
            {#if fold.findings.length > 1}<code class="address">{subjectOf(finding)}</code>{/if}
            <FindingBody {finding} />
            <ChangeLinks ids={finding.changeIds} {onselect} />
          </div>
        {/snippet}
      </Capped>
    </div>
  {/if}
</div>

<style>
  .open {
    grid-column: 1 / -1;
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    padding-inline: var(--space-3);
  }

  .toggle {
    display: flex;
    flex: 1 1 340px;
    align-items: center;
    gap: 6px;
    min-width: 0;
    min-height: var(--target);
    outline-offset: -2px;
  }

  .toggle[aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }

  .toggle:hover .title {
    text-decoration: underline;
  }

  .title {
    font-weight: 500;
  }

  .toggle code {
    flex: 1 1 0;
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  /* An address gets a line of its own, where it would be cut to a few letters. */
  @media (width < 760px) {
    .toggle {
      display: grid;
      grid-template-columns: auto auto minmax(0, 1fr);
      row-gap: 0;
      padding-block: var(--space-1);
    }

    .toggle code {
      grid-column: 3;
    }
  }

  .members {
    display: grid;
    gap: var(--space-2);
    max-width: 130ch;
    margin: 2px var(--space-4) var(--space-2) 18px;
    padding-left: var(--space-3);
    border-left: 2px solid var(--tone);
  }

  .address {
    font-weight: 600;
  }
</style>
