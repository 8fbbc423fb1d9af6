<script lang="ts">
  import { addressOfId } from '../../core/view/link';
  import Capped from '../parts/Capped.svelte';
  import ChangeButton from '../parts/ChangeButton.svelte';

  let { ids, onselect }: { ids: string[]; onselect: (id: string) => void } = $props();
</script>

{#if ids.length > 0}
  <p>
    <span class="muted">{ids.length > 1 ? 'Changes' : 'Change'}:</span>
    <Capped items={ids} first={4}>
      {#snippet item(id)}<ChangeButton to={{ id, address: addressOfId(id) }} {onselect} />{/snippet}
    </Capped>
  </p>
{/if}

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-3);
    font-size: var(--text-sm);
  }
</style>
