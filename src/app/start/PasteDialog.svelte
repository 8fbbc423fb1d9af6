<!-- @component For phones, which can paste only into a field. -->
<script lang="ts">
  import Dialog from '../parts/Dialog.svelte';

  let { text = $bindable(), onsubmit, onclose }: { text: string; onsubmit: () => void; onclose: () => void } = $props();

  function submit(): void {
    onsubmit();
    onclose();
  }
</script>

<Dialog title="Paste a plan" {onclose}>
  <textarea
    class="field mono"
    rows="12"
    aria-label="Plan text"
    placeholder="Plan output, a CI log, a pull request comment, or just a few resource blocks"
    spellcheck="false"
    autocomplete="off"
    bind:value={text}></textarea>
  {#snippet actions()}
    <button class="button primary" disabled={!text.trim()} onclick={submit}>Review</button>
  {/snippet}
</Dialog>
