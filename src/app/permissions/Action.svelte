<!-- @component An action with its access level, or a wildcard that unfolds to today's actions. -->
<script lang="ts">
  import type { AccessLevel, ActionEntry } from '../../core/model/access';
  import { spellLine } from '../../core/view/draw/spell';
  import Capped from '../parts/Capped.svelte';
  import type { UnfoldAction } from './types';

  const TONES: Partial<Record<AccessLevel, string>> = { write: 'amber', 'permissions management': 'red' };

  let { entry, onunfold }: { entry: ActionEntry; onunfold: UnfoldAction } = $props();

  let open = $state(false);
  const counts = $derived(Object.entries(entry.covers?.counts ?? {}) as [AccessLevel, number][]);
  const total = $derived(counts.reduce((sum, [, count]) => sum + count, 0));

  /** A review carries a few examples, which serve where the catalogue is not at hand. */
  async function unfold(): ReturnType<UnfoldAction> {
    const all = await onunfold(entry.pattern);
    return all.length > 0 ? all : (entry.covers?.examples ?? []);
  }
</script>

{#snippet action(name: string, level?: AccessLevel)}
  <div>
    <code>{spellLine(name)}</code>
    {#if level}<span class="badge" data-tone={TONES[level] ?? 'grey'}>{level}</span>{/if}
  </div>
{/snippet}

{#if total > 0}
  <details bind:open>
    <summary>
      <code>{spellLine(entry.pattern)}</code>
      {#each counts as [level, count] (level)}
        <span class="badge" data-tone={TONES[level] ?? 'grey'}>{count} {level}</span>
      {/each}
    </summary>
    {#if open}
      {#await unfold() then actions}
        <div class="actions">
          <Capped items={actions} first={12}>
            {#snippet item({ name, level })}{@render action(name, level)}{/snippet}
          </Capped>
          {#if actions.length < total}<p class="muted">and {total - actions.length} more</p>{/if}
        </div>
      {/await}
    {/if}
  </details>
{:else}
  {@render action(entry.pattern, entry.level)}
{/if}

<style>
  summary {
    min-height: var(--target);
  }

  summary .badge {
    margin-right: 3px;
  }

  .actions {
    margin: 0 0 var(--space-1) 3px;
    padding-left: 10px;
    border-left: 1px solid var(--border-strong);
  }
</style>
