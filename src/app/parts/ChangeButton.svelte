<!-- @component Leads to another change. -->
<script lang="ts">
  import Breakable from './Breakable.svelte';

  let { to, onselect }: { to: { id: string; address: string }; onselect: (id: string) => void } = $props();
</script>

<button class="link" onclick={() => onselect(to.id)}><Breakable text={to.address} /></button>

<style>
  button {
    min-height: var(--target);
    font: var(--text-sm) var(--font-mono);
  }
</style>
