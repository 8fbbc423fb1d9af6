<!-- @component One resource of a lone state. -->
<script lang="ts">
  import type { DiffNode } from '../../core/model/diff-tree';
  import DiffView from './DiffView.svelte';
  import Pane from './Pane.svelte';
  import type { Reveal } from './revealing.svelte';

  interface Props {
    address: string;
    /** Redacted. Nothing where the URL names an address that the state does not have. */
    tree: DiffNode | undefined;
    view: 'semantic' | 'raw';
    onreveal: Reveal;
  }

  let { address, tree, view = $bindable(), onreveal }: Props = $props();
</script>

<Pane id={address} {address}>
  {#if tree}
    <DiffView
      change={{ id: address, tree, action: 'other' }}
      titles={['State', 'State']}
      bind:view
      layout="unified"
      showNoise={false}
      {onreveal}
    />
  {:else}
    <p class="muted">This state has no such resource.</p>
  {/if}
</Pane>

<style>
  p {
    padding: var(--space-4);
  }
</style>
