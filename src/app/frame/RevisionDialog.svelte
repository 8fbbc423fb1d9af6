<script lang="ts">
  import Dialog from '../parts/Dialog.svelte';
  import type { Question } from '../state/chooser.svelte';

  let { question }: { question: Question } = $props();
</script>

<Dialog title="What is {question.name}?" onclose={() => question.answer('cancel')}>
  {#if question.mayBeSame}
    <button class="card" onclick={() => question.answer('same')}>
      <strong>The same plan again</strong>
      <span class="muted">Go on where you are, and be able to reveal values and write a migration.</span>
    </button>
  {/if}
  <button class="card" onclick={() => question.answer('revision')}>
    <strong>A new revision</strong>
    <span class="muted">
      {question.earlierName}, planned again. See what is new, different or gone. Identical changes keep their marks, and
      notes are kept.
    </span>
  </button>
  <button class="card" onclick={() => question.answer('review')}>
    <strong>A new review</strong>
    <span class="muted">Another plan, to read from the start.</span>
    {#if question.losesWork}<span class="loss">Your marks and notes here are not saved, and will be lost.</span>{/if}
  </button>
</Dialog>

<style>
  button {
    display: grid;
    padding: var(--space-3) var(--space-4);
  }

  .loss {
    color: var(--red);
  }

  button:hover {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
