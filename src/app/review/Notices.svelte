<!-- @component What the reader must know about the input as a whole. -->
<script lang="ts">
  import type { Notice, Shared } from '../../core/model/review';
  import { sharedSentences } from '../../core/view/origin';
  import { isGrave } from '../../core/view/summary';
  import { counted } from '../../core/view/wording';
  import Capped from '../parts/Capped.svelte';
  import Prose from '../parts/Prose.svelte';

  let { notices, shared }: { notices: Notice[]; shared: Shared | undefined } = $props();

  const all = $derived([
    ...notices.filter(isGrave),
    ...(shared ? [{ id: 'shared', message: sharedSentences(shared) }] : []),
    ...notices.filter((notice) => !isGrave(notice)),
  ]);
  /** Only warnings may wait behind "more". */
  const first = $derived(Math.max(3, all.findLastIndex(({ id }) => id !== 'warning') + 1));
</script>

{#if all.length > 0}
  <ul aria-label="Notices">
    <Capped items={all} {first}>
      {#snippet item(notice)}
        <li data-notice={notice.id} data-tone={isGrave(notice) ? 'red' : 'amber'} class={{ grave: isGrave(notice) }}>
          <span class="badge">
            {notice.id.replaceAll('-', ' ')}{(notice.count ?? 1) > 1 ? ` ×${notice.count}` : ''}
          </span>
          <div>
            {#if notice.unit !== undefined}<code>{notice.unit}:</code>{/if}
            <span class="message"><Prose text={notice.message} /></span>
            {#if notice.addresses?.length}
              <details>
                <summary>{counted(notice.addresses.length, 'address', 'addresses')}</summary>
                <div class="addresses">
                  <Capped items={notice.addresses} first={20}>
                    {#snippet item(address)}<code>{address}</code>{/snippet}
                  </Capped>
                </div>
              </details>
            {/if}
          </div>
        </li>
      {/snippet}
      {#snippet around(more)}<li>{@render more()}</li>{/snippet}
    </Capped>
  </ul>
{/if}

<style>
  ul {
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    padding: 5px var(--space-4);
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  .grave {
    background: var(--tone-soft);
  }

  .grave .badge {
    box-shadow: inset 0 0 0 1px var(--tone);
  }

  .message {
    white-space: pre-line;
  }

  details:not([open]) {
    display: inline-block;
    margin-left: var(--space-1);
  }

  summary {
    color: var(--accent);
  }

  .addresses {
    display: grid;
    padding: var(--space-1) var(--space-3);
  }
</style>
