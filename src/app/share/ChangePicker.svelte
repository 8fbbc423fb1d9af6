<!-- @component Lets the sender hold back single changes. -->
<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import { actionSymbol, verdictLabel } from '../../core/view/wording';
  import type { Shareable } from '../../worker/sharing';
  import Capped from '../parts/Capped.svelte';

  let { changes, without }: { changes: Shareable[]; without: SvelteSet<string> } = $props();

  let filter = $state('');
  const listed = $derived(changes.filter(({ address }) => address.toLowerCase().includes(filter.trim().toLowerCase())));
  const kept = $derived(changes.filter(({ id }) => !without.has(id)).length);

  function keep(some: Shareable[], isKept: boolean): void {
    for (const { id } of some) without[isKept ? 'delete' : 'add'](id);
  }
</script>

<details>
  <summary>Choose changes <span class="muted">({kept} of {changes.length})</span></summary>
  <div class="tools">
    <input class="field" aria-label="Filter the changes to share" placeholder="Filter by address" bind:value={filter} />
    <button class="button small" onclick={() => keep(listed, true)}>All</button>
    <button class="button small" onclick={() => keep(listed, false)}>None</button>
  </div>
  <div class="changes">
    <Capped items={listed} first={100}>
      {#snippet item(change)}
        <label>
          <input
            type="checkbox"
            checked={!without.has(change.id)}
            onchange={(event) => keep([change], event.currentTarget.checked)}
          />
          <code>{actionSymbol(change)} {change.unit === undefined ? '' : `${change.unit}: `}{change.address}</code>
          <span class="muted">
            {change.section === 'plan' ? '' : `${change.section} · `}{verdictLabel(change.verdict)}
          </span>
        </label>
      {/snippet}
    </Capped>
  </div>
</details>

<style>
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-block: var(--space-2);
  }

  .field {
    flex: 1;
    min-width: 0;
  }

  .changes {
    max-height: 190px;
    overflow: auto;
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--target);
  }

  label .muted {
    flex: none;
    margin-left: auto;
    font-size: var(--text-sm);
  }
</style>
