<!-- @component Takes files from a drop anywhere, the picker or the clipboard. -->
<script lang="ts">
  import { isForField } from '../shortcuts';
  import type { Opener } from '../state/opener';
  import { fromFolderPicker, fromPicker, fromText, fromTransfer } from './sources';

  let { opener }: { opener: Opener } = $props();

  let input: HTMLInputElement;
  /** Entering a child comes before leaving its parent, so the drag is over the page while this is above zero. */
  let entered = $state(0);

  export function pickFiles(): void {
    input.click();
    opener.prepare();
  }

  export function pickFolder(): void {
    const picker = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
    picker.onchange = () => opener.open(fromFolderPicker([...(picker.files ?? [])]));
    picker.click();
    opener.prepare();
  }

  function onchange(): void {
    const files = [...(input.files ?? [])];
    // Else picking the same file again would change nothing.
    input.value = '';
    if (files.length > 0) void opener.open(fromPicker(files));
  }

  /** Runs `handle` for a drag of files, and leaves a drag of text to the browser. */
  function ofFiles(handle?: (transfer: DataTransfer) => void): (event: DragEvent) => void {
    return (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      handle?.(event.dataTransfer);
    };
  }

  function enter(): void {
    entered++;
    opener.prepare();
  }

  function drop(transfer: DataTransfer): void {
    entered = 0;
    void opener.openFetched(fromTransfer(transfer), 'The folder could not be read. Choose its files instead.');
  }

  function paste(event: ClipboardEvent): void {
    if (isForField(event) || !event.clipboardData) return;
    const files = [...event.clipboardData.files];
    const text = event.clipboardData.getData('text/plain');
    if (files.length > 0 || text.trim()) void opener.open(files.length > 0 ? fromPicker(files) : fromText(text));
  }
</script>

<svelte:window
  ondragentercapture={ofFiles(enter)}
  ondragleavecapture={ofFiles(() => (entered = Math.max(0, entered - 1)))}
  ondragovercapture={ofFiles()}
  ondropcapture={ofFiles(drop)}
  onpastecapture={paste}
/>

<input bind:this={input} type="file" multiple hidden aria-label="Plan or state files" {onchange} />

{#if entered > 0}
  <div class="veil">
    <p><strong>Drop to open</strong><br />A plan, two states, a folder of plans, or mute rules</p>
  </div>
{/if}

<style>
  .veil {
    position: fixed;
    inset: var(--space-2);
    z-index: 90;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    text-align: center;
    pointer-events: none;
  }

  strong {
    color: var(--accent);
    font-size: var(--text-xl);
  }
</style>
