<!-- @component One state alone: a searchable list of its resources, and their values. -->
<script lang="ts">
  import { VList, type VListHandle } from 'virtua/svelte';
  import { counted } from '../../core/view/wording';
  import ResourcePane from '../detail/ResourcePane.svelte';
  import SearchBox from '../list/SearchBox.svelte';
  import Blank from '../parts/Blank.svelte';
  import Breakable from '../parts/Breakable.svelte';
  import { hrefOf } from '../route';
  import { onShortcut } from '../shortcuts';
  import { answerTo } from '../state/answer.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Workspace } from '../state/workspace.svelte';
  import Split from './Split.svelte';

  let { workspace, review, onpick }: { workspace: Workspace; review: OpenReview; onpick: () => void } = $props();

  const { router, messages } = $derived(workspace);
  const hasFile = $derived(review.summary.hasClearText);
  let text = $state('');
  let view = $state<'semantic' | 'raw'>('semantic');
  let viewport = $state<VListHandle>();

  const found = answerTo(() => review.watch('searchResources', text));
  const addresses = $derived(found.value ?? []);
  const address = $derived(router.route.change ?? addresses[0]);
  const opened = answerTo(async () => {
    const asked = address;
    return hasFile && asked !== undefined ? { address: asked, tree: await review.watch('resource', asked) } : undefined;
  });

  $effect(() => {
    if (text) messages.announcement = `${counted(addresses.length, 'resource')} found`;
  });

  function open(index: number): void {
    const change = addresses[index];
    if (change === undefined) return;
    router.go({ id: review.id, change });
    viewport?.scrollToIndex(index, { align: 'nearest' });
  }

  const step = (by: number): void => open(addresses.indexOf(address ?? '') + by);
</script>

<svelte:window
  onkeydown={onShortcut({ j: () => step(1), k: () => step(-1), r: () => (view = view === 'raw' ? 'semantic' : 'raw') })}
/>

<Split {workspace}>
  {#snippet listPane()}
    <div class="tools">
      {#if hasFile}
        <p class="callout" data-tone="accent">
          Drop a second, newer state to see what changed. <button class="link" onclick={onpick}>Choose it</button>
        </p>
      {/if}
      <SearchBox
        label="Filter by {hasFile ? 'address, attribute or value' : 'address'}"
        bind:text
        onenter={() => open(0)}
      />
      {#if found.arrived && addresses.length === 0}<p class="muted">No resource found.</p>{/if}
    </div>
    <nav aria-label="Resources">
      <VList bind:this={viewport} data={addresses} itemSize={30} bufferSize={600}>
        {#snippet children(each)}
          <a
            class="mono"
            href={hrefOf({ id: review.id, change: each })}
            data-resource={each}
            aria-current={each === address ? 'true' : undefined}
          >
            <Breakable text={each} />
          </a>
        {/snippet}
      </VList>
    </nav>
  {/snippet}

  {#snippet detailPane()}
    {#if !hasFile}
      <Blank title="Only the addresses were saved">
        <p class="muted">Open the state file again to see its values, or to compare it with a second one.</p>
        <button class="button primary" onclick={onpick}>Choose the file again</button>
      </Blank>
    {:else if opened.value}
      {const { address, tree } = $derived(opened.value)}
      <ResourcePane
        {address}
        {tree}
        bind:view
        onreveal={(trail) => review.worker.call('revealInResource', address, trail)}
      />
    {/if}
  {/snippet}
</Split>

<style>
  .tools {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
  }

  nav {
    flex: 1;
    min-height: 0;
  }

  :global(.compact) nav {
    flex: none;
    height: calc(100dvh - 110px);
  }

  a {
    display: block;
    align-content: center;
    min-height: var(--target);
    padding: 6px var(--space-4);
    color: inherit;
    outline-offset: -2px;
    overflow-wrap: anywhere;
    text-decoration: none;
  }

  a:hover {
    background: var(--surface-hover);
  }

  a[aria-current] {
    box-shadow: inset 3px 0 var(--accent);
    background: var(--surface-selected);
  }
</style>
