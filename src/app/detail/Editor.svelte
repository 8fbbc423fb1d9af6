<script lang="ts">
  import { nextTask } from '../next-task';
  import type { DiffEditor, Drawing, Texts } from './monaco/diff-editor';
  import { loadEditor } from './monaco/preload';

  let { drawing, upcoming }: { drawing: Drawing; upcoming?: Texts } = $props();

  let parent: HTMLElement;
  let editor = $state.raw<DiffEditor>();
  let failed = $state(false);
  let shown = $state.raw<Drawing>();

  function load(): void {
    failed = false;
    // Laying the editor out is a task of its own, after the pane around it.
    Promise.all([loadEditor(), nextTask()]).then(
      ([loaded]) => (editor = loaded),
      () => (failed = true),
    );
  }

  load();
  $effect(() => editor?.attach(parent));
  $effect(() => {
    const next = drawing;
    void editor?.show(next).then((isShown) => isShown && (shown = next));
  });
  $effect(() => editor?.prepare(upcoming));
</script>

<div bind:this={parent} data-diff aria-busy={shown !== drawing}></div>
{#if failed}
  <p role="alert">
    The editor could not be loaded. Check the connection. <button class="link" onclick={load}>Try again</button>
  </p>
{:else if !shown}
  <p class="muted">Drawing…</p>
{/if}

<style>
  p {
    padding: var(--space-3) var(--space-4);
  }
</style>
