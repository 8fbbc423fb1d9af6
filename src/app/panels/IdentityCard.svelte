<script lang="ts">
  import type { Identity } from '../../core/model/access';
  import AccessBadge from '../parts/AccessBadge.svelte';
  import Breakable from '../parts/Breakable.svelte';
  import ByArn from '../permissions/ByArn.svelte';
  import Permissions from '../permissions/Permissions.svelte';
  import type { UnfoldAction } from '../permissions/types';
  import ChangeLinks from './ChangeLinks.svelte';

  let { identity, onselect, onunfold }: { identity: Identity; onselect: (id: string) => void; onunfold: UnfoldAction } =
    $props();

  const drift = $derived(identity.drift?.access === 'same' ? undefined : identity.drift);
</script>

<details class="card" open={identity.access !== 'same' || drift !== undefined} data-identity={identity.address}>
  <summary>
    <code><Breakable text={identity.address} /></code>
    <span class="muted">
      {identity.isNew ? 'new ' : ''}{identity.kind}{identity.unit === undefined ? '' : ` in ${identity.unit}`}
    </span>
    <AccessBadge access={identity.access} />
    {#if identity.predicted}<span class="badge" data-tone="purple">predicted</span>{/if}
    {#if drift}<span class="badge" data-tone={drift.access}>outside Terraform: {drift.access}</span>{/if}
  </summary>
  <div>
    {#if drift}<Permissions comparison={drift} title="What happened outside Terraform" {onunfold} />{/if}
    {#if identity.access === 'same'}
      <p>Applying leaves its access the same{identity.predicted ? ', if the predicted policies hold' : ''}.</p>
    {:else}
      <Permissions comparison={identity} title="What applying does" {onunfold} />
    {/if}
    <ByArn policies={identity.byArn} />
    <ChangeLinks ids={identity.changeIds} {onselect} />
  </div>
</details>

<style>
  summary {
    padding: var(--space-2) var(--space-3);
  }

  summary > :global(*) {
    margin-right: var(--space-1);
  }

  summary code {
    font-weight: 600;
  }

  details > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: 0 var(--space-3) var(--space-2);
  }
</style>
