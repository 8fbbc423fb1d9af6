<!-- @component The remembered rule sets, and which of them apply to this review. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import type { MuteRule } from '../../core/model/review';
  import { counted } from '../../core/view/wording';
  import { download } from '../download';
  import Dialog from '../parts/Dialog.svelte';
  import { keyOf } from '../state/mute-sets.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Workspace } from '../state/workspace.svelte';

  let { workspace, review, onclose }: { workspace: Workspace; review: OpenReview; onclose: () => void } = $props();

  const { muteSets, messages } = $derived(workspace);
  const inForce = $derived(review.summary.mutes ?? []);
  const carried = $derived(inForce.slice(0, review.summary.carriedMutes));

  $effect(() => void untrack(() => muteSets.refresh()));

  const matchesOf = (rule: MuteRule): number | undefined =>
    inForce.find((each) => keyOf(each) === keyOf(rule))?.matches;

  function remove(name: string, rules: MuteRule[]): void {
    void muteSets.remove(name, rules);
    messages.confirm(`Removed ${counted(rules.length, 'rule')} from ${name}`, () => void muteSets.restore(name, rules));
  }

  /** A button that stands in for the one just pressed keeps the keyboard in its place. */
  function takeLostFocus(button: HTMLElement): void {
    if (document.activeElement === document.body && button.closest('dialog')?.open) button.focus();
  }

  async function exportRules(rules: MuteRule[]): Promise<void> {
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
  {#each muteSets.names as name (name)}
    {const rules = $derived(muteSets.rulesOf([name]))}
    {const lines = $derived(muteSets.linesOf(name))}
    <div class="card" role="group" aria-label={name}>
      <div class="line">
        <label>
          <input
            type="checkbox"
            disabled={rules.length === 0}
            bind:checked={() => review.record.muteSets.includes(name), (on) => review.switchMuteSet(name, on)}
          />
          <strong>{name}</strong>
        </label>
        {#if rules.length > 0}
          <button class="button small" onclick={() => exportRules(rules)}><Download size={13} />Export</button>
          <button class="button small quiet" onclick={() => remove(name, rules)}>Delete</button>
        {:else}
          <span class="muted">Deleted</span>
          <button
            class="button small"
            onclick={() =>
              muteSets.restore(
                name,
                lines.map(({ rule }) => rule),
              )}
          >
            Put all back
          </button>
        {/if}
      </div>
      {#each lines as { rule, isRemoved } (keyOf(rule))}
        <div class={['line', { removed: isRemoved }]}>
          {@render ruleText(rule)}
          {#if isRemoved}
            <button
              class="button small"
              aria-label="Undo the removal of {rule.attribute}"
              onclick={() => muteSets.restore(name, [rule])}
              {@attach takeLostFocus}
            >
              Undo
            </button>
          {:else}
            <button
              class="button quiet icon"
              aria-label="Remove the rule for {rule.attribute}"
              onclick={() => remove(name, [rule])}
              {@attach takeLostFocus}
            >
              <X size={14} />
            </button>
          {/if}
        </div>
      {/each}
    </div>
  {:else}
    <p>There are no rule sets yet.</p>
  {/each}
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
    min-height: var(--target);
    align-items: center;
    gap: var(--space-1);
  }

  .removed > :first-child {
    color: var(--text-muted);
    text-decoration: line-through;
  }

  .line p {
    font-size: var(--text-sm);
  }
</style>
