<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { SavedReview } from '../../store/database';
  import Capped from '../parts/Capped.svelte';
  import { hrefOf } from '../route';
  import type { Workspace } from '../state/workspace.svelte';

  let { workspace }: { workspace: Workspace } = $props();

  const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  const reviews = $derived(workspace.recents.reviews);
  let renaming = $state<string>();
  /** The id of the review whose deletion waits for a yes, or `all`. */
  let deleting = $state<string>();

  $effect(() => {
    void workspace.review?.saving.status;
    void workspace.recents.refresh();
  });

  function rename({ id }: SavedReview, name: string): void {
    if (renaming === id && name.trim()) void workspace.rename(id, name.trim());
    renaming = undefined;
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    // Escape would also close the dialog around the list.
    event.preventDefault();
    if (event.key === 'Escape') renaming = undefined;
    else event.currentTarget.blur();
  }

  function remove(id?: string): void {
    deleting = undefined;
    void workspace.delete(id);
  }
</script>

{#snippet confirmation(label: string, id?: string)}
  <button class="button small danger" onclick={() => remove(id)}>{label}</button>
  <button class="button small" onclick={() => (deleting = undefined)} {@attach (button) => button.focus()}>Keep</button>
{/snippet}

{#if reviews.length === 0}
  <p class="muted">No review is saved in this browser.</p>
{:else}
  <ul class="card">
    <Capped items={reviews} first={6}>
      {#snippet item(review)}
        <li>
          {#if renaming === review.id}
            <input
              class="field"
              aria-label="Name"
              value={review.name}
              {onkeydown}
              onblur={({ currentTarget }) => rename(review, currentTarget.value)}
              {@attach (input) => (input.focus(), input.select())}
            />
          {:else}
            <a href={hrefOf({ id: review.id })} aria-current={review.id === workspace.review?.id ? 'page' : undefined}>
              <strong>{review.name}{review.revision > 1 ? `, revision ${review.revision}` : ''}</strong>
              <span class="muted">{review.headline} · {DATE.format(review.savedAt)}</span>
            </a>
          {/if}
          {#if deleting === review.id}
            {@render confirmation('Delete', review.id)}
          {:else}
            <button class="button quiet icon" aria-label="Rename {review.name}" onclick={() => (renaming = review.id)}>
              <Pencil size={14} />
            </button>
            <button class="button quiet icon" aria-label="Delete {review.name}" onclick={() => (deleting = review.id)}>
              <Trash size={14} />
            </button>
          {/if}
        </li>
      {/snippet}
      {#snippet around(more)}<li>{@render more()}</li>{/snippet}
    </Capped>
  </ul>
  <div class="foot">
    <span class="muted">
      Kept in this browser only, without their secrets.
      {#if workspace.recents.isPersistent === false}
        It has not promised to keep them: it may clear them when space is short, and Safari does after seven days
        without a visit. To keep one for good, share it as a file.
      {/if}
    </span>
    <button class="button small quiet" aria-expanded={deleting === 'all'} onclick={() => (deleting = 'all')}>
      Delete all
    </button>
  </div>
  {#if deleting === 'all'}
    <div class="foot sure">{@render confirmation('Delete all, with their notes')}</div>
  {/if}
{/if}

<style>
  ul {
    padding: 0;
    overflow: hidden;
    list-style: none;
  }

  li,
  .foot {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  li {
    min-height: 54px;
    padding: 6px var(--space-2) 6px var(--space-4);
  }

  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }

  li:has(a:hover),
  li:has([aria-current]) {
    background: var(--surface-sunken);
  }

  a,
  input,
  .foot span {
    flex: 1;
    min-width: 0;
  }

  a {
    display: grid;
    color: inherit;
    overflow-wrap: anywhere;
    text-decoration: none;
  }

  span {
    font-size: var(--text-sm);
  }

  .sure {
    justify-content: end;
  }

  .danger {
    --frame: var(--red);
    color: var(--red);
  }
</style>
