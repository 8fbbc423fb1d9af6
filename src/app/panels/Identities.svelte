<script lang="ts">
  import type { Access, Identity } from '../../core/model/access';
  import type { Finding } from '../../core/model/finding';
  import { sortIdentities } from '../../core/view/danger';
  import Capped from '../parts/Capped.svelte';
  import type { UnfoldAction } from '../permissions/types';
  import IdentityCard from './IdentityCard.svelte';
  import Panel from './Panel.svelte';

  interface Props {
    identities: Identity[];
    findings: Finding[];
    /** Given where these are only some of them. */
    onshowall?: () => void;
    onselect: (id: string) => void;
    onunfold: UnfoldAction;
  }

  const BY_DANGER: Access[] = ['wider', 'mixed', 'undecided', 'narrower', 'same'];

  let { identities, findings, onshowall, onselect, onunfold }: Props = $props();

  let text = $state('');
  let only = $state<Access>();

  const sorted = $derived(sortIdentities(identities, findings));
  const shown = $derived(
    sorted.filter(
      ({ address, access }) => (only ?? access) === access && address.toLowerCase().includes(text.trim().toLowerCase()),
    ),
  );
</script>

<Panel
  title="Identities"
  lead="What each principal can do, and each firewall admits, before and after: over all the resources that feed it."
>
  {#if identities.length === 0}
    <p>No change touches the access of a principal or a firewall.</p>
  {:else}
    <div class="filters">
      <input class="field" aria-label="Filter identities" placeholder="Filter by address" bind:value={text} />
      {#each BY_DANGER as access (access)}
        {const count = $derived(identities.filter((identity) => identity.access === access).length)}
        {#if count > 0}
          <button
            class="button"
            aria-pressed={only === access}
            onclick={() => (only = only === access ? undefined : access)}
          >
            {count}
            {access}
          </button>
        {/if}
      {/each}
      {#if onshowall}<button class="link" onclick={onshowall}>Show all identities</button>{/if}
    </div>
    <div class="list">
      <Capped items={shown} first={30}>
        {#snippet item(identity)}
          {#key identity}<IdentityCard {identity} {onselect} {onunfold} />{/key}
        {/snippet}
      </Capped>
      <p role="status" class="muted">{shown.length === 0 ? 'No identity matches.' : ''}</p>
    </div>
  {/if}
</Panel>

<style>
  .filters {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  input {
    width: min(280px, 100%);
  }

  .list {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
</style>
