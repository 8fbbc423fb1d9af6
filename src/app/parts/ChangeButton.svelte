<!-- @component Leads to another change. -->
<script lang="ts">
  import { spellLine } from '../../core/view/draw/spell';

  let { to, onselect }: { to: { id: string; address: string }; onselect: (id: string) => void } = $props();
</script>

<button class="link" onclick={() => onselect(to.id)}>{spellLine(to.address)}</button>

<style>
  button {
    min-height: 24px;
    font: var(--text-sm) var(--font-mono);
  }
</style>
