<script lang="ts">
  import Dialog from '../parts/Dialog.svelte';
  import { SHORTCUTS } from '../shortcuts';
  import type { Settings } from '../state/settings.svelte';

  let { settings, onclose }: { settings: Settings; onclose: () => void } = $props();
</script>

<Dialog title="Keys and settings" {onclose}>
  <dl>
    {#each Object.entries(SHORTCUTS) as [key, meaning] (key)}
      <dt><kbd>{key}</kbd></dt>
      <dd>{meaning}</dd>
    {/each}
  </dl>
  <p class="muted">
    In the list, the arrow keys move, and open or close a group. Shift-click selects a range, and Ctrl- or ⌘-click one
    more change.
  </p>
  <label>
    <input type="checkbox" bind:checked={() => settings.values.advice, (checked) => settings.set('advice', checked)} />
    Show advice on deprecated arguments
  </label>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 6px var(--space-3);
  }

  label {
    display: flex;
    align-items: center;
    gap: 6px;
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
