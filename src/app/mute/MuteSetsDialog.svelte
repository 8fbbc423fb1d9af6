<!-- @component The remembered rule sets, and which of them apply to this review. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import type { MuteRule } from '../../core/model/review';
  import { counted } from '../../core/view/wording';
  import type { MuteSet } from '../../store/database';
  import { download } from '../download';
  import Dialog from '../parts/Dialog.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Workspace } from '../state/workspace.svelte';

  let { workspace, review, onclose }: { workspace: Workspace; review: OpenReview; onclose: () => void } = $props();

  const { muteSets } = $derived(workspace);
  const inForce = $derived(review.summary.mutes ?? []);
  const carried = $derived(inForce.slice(0, review.summary.carriedMutes));
  let undo = $state<() => void>();

  $effect(() => void untrack(() => muteSets.refresh()));

  const keyOf = ({ address, attribute, type, section }: MuteRule): string =>
    JSON.stringify([address, attribute, type, section]);
  const matchesOf = (rule: MuteRule): number | undefined =>
    inForce.find((each) => keyOf(each) === keyOf(rule))?.matches;

  async function keepOnly({ name }: MuteSet, rules: MuteRule[]): Promise<void> {
    undo = await review.editMuteSet(name, rules, { switchOn: false });
  }

  async function exportRules({ rules }: MuteSet): Promise<void> {
    const text = await review.ask('muteFile', rules);
    if (text !== undefined) download('.plansift.json', text);
  }
</script>

{#snippet ruleText(rule: MuteRule)}
  {const matches = $derived(matchesOf(rule))}
  <div>
    <code>{rule.attribute}</code> <span class="muted">in</span> <code>{rule.address}</code>
    <p class="muted">
      {[rule.type, rule.section, rule.reason, matches !== undefined && counted(matches, 'match', 'matches')]
        .filter(Boolean)
        .join(' · ')}
    </p>
  </div>
{/snippet}

<Dialog title="Mute rules" {onclose}>
  <p class="muted">
    A set applies only to the reviews in which you switch it on. To add rules, drop a <code>.plansift.json</code> on the
    page, or mute an attribute under a change’s diff. The command reads an exported set as <code>.plansift.json</code>.
  </p>
  {#if carried.length > 0}
    <div class="card">
      <h3 class="line">Came with this review</h3>
      {#each carried as rule, index (index)}<div class="line">{@render ruleText(rule)}</div>{/each}
    </div>
  {/if}
  {#each muteSets.all as set (set.name)}
    <div class="card" role="group" aria-label={set.name}>
      <div class="line">
        <label>
          <input
            type="checkbox"
            bind:checked={() => review.record.muteSets.includes(set.name), (on) => review.switchMuteSet(set.name, on)}
          />
          <strong>{set.name}</strong>
        </label>
        <button class="button small" onclick={() => exportRules(set)}><Download size={13} />Export</button>
        <button class="button small quiet" onclick={() => keepOnly(set, [])}>Delete</button>
      </div>
      {#each set.rules as rule, index (index)}
        <div class="line">
          {@render ruleText(rule)}
          <button
            class="button quiet icon"
            aria-label="Remove the rule for {rule.attribute}"
            onclick={() => keepOnly(set, set.rules.toSpliced(index, 1))}
          >
            <X size={14} />
          </button>
        </div>
      {/each}
    </div>
  {:else}
    <p>There are no rule sets yet.</p>
  {/each}
  {#if undo}
    <p>Removed. <button class="link" onclick={() => (undo?.(), (undo = undefined))}>Undo</button></p>
  {/if}
</Dialog>

<style>
  .line {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: 6px var(--space-2) 6px var(--space-3);
  }

  .line + .line {
    border-top: 1px solid var(--border);
  }

  .line > :first-child {
    flex: 1;
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  .line p {
    font-size: var(--text-sm);
  }
</style>
