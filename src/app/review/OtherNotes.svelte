<!-- @component The notes that the open change's own field does not hold: earlier ones, and those on the rest of its fold. -->
<script lang="ts">
  import { addressOfId } from '../../core/view/link';
  import Capped from '../parts/Capped.svelte';
  import ChangeButton from '../parts/ChangeButton.svelte';
  import { earlierLabel, type Annotations } from '../state/annotations.svelte';
  import type { Messages } from '../state/messages.svelte';

  interface Props {
    id: string;
    /** The changes of its row, itself among them. */
    ids: string[];
    annotations: Annotations;
    messages: Messages;
    onselect: (id: string) => void;
  }

  let { id, ids, annotations, messages, onselect }: Props = $props();

  const earlier = $derived(annotations.earlierOf(id));
  const others = $derived(ids.filter((each) => each !== id && annotations.noted.has(each)));

  function remove(index: number): void {
    const undo = annotations.setNote.bind(annotations, id, { earlier });
    annotations.setNote(id, { earlier: earlier.toSpliced(index, 1) });
    messages.confirm('Removed the earlier note', undo);
  }
</script>

{#each earlier as note, index (note)}
  <div class="callout earlier" data-tone="amber">
    <p><strong>{earlierLabel(note)}:</strong> <span>{note.text}</span></p>
    <button class="button small quiet" onclick={() => remove(index)}>Remove</button>
  </div>
{/each}
{#if others.length > 0}
  <div class="callout" data-tone="amber">
    <Capped items={others} first={5}>
      {#snippet item(other)}
        <div>On <ChangeButton to={{ id: other, address: addressOfId(other) }} {onselect} /></div>
        {#each annotations.allOf(other) as { label, text }, index (index)}
          <p>
            {#if label}<strong>{label}:</strong>{/if} <span>{text}</span>
          </p>
        {/each}
      {/snippet}
    </Capped>
  </div>
{/if}

<style>
  .callout {
    margin: var(--space-3) var(--space-4);
  }

  .earlier {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-2);
  }

  strong {
    font-weight: 600;
  }

  span {
    white-space: pre-wrap;
  }
</style>
