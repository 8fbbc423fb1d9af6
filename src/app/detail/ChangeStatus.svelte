<!-- @component A change's badges, and the reader's own mark and note. -->
<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { tick } from 'svelte';
  import type { Change } from '../../core/model/review';
  import { actionSymbol, verdictLabel } from '../../core/view/wording';
  import AccessBadge from '../parts/AccessBadge.svelte';

  interface Props {
    change: Change;
    viewed: boolean;
    note: string;
    onviewed: (viewed: boolean) => void;
    onnote: (text: string) => void;
  }

  let { change, viewed, note, onviewed, onnote }: Props = $props();

  let field = $state<HTMLTextAreaElement>();
  /** What is being typed, which a slow save must not overwrite. */
  let draft = $state<string>();

  const facts = $derived(
    [
      change.section === 'drift' && 'outside Terraform',
      change.section === 'output' && 'output',
      change.action === 'other' && change.actions.join(', '),
      change.deposed !== undefined && `deposed object ${change.deposed}`,
      change.unit !== undefined && `in ${change.unit}`,
      change.revised && `${change.revised} in this revision`,
      change.unchanged && 'as in the earlier revision',
    ].filter(Boolean),
  );

  async function startNote(): Promise<void> {
    draft = note;
    await tick();
    field?.focus();
  }
</script>

<div class="status">
  <span class="badge" data-tone={change.action}>{actionSymbol(change)} {change.action}</span>
  <span class="badge" data-tone={change.verdict}>{verdictLabel(change.verdict)}</span>
  {#if change.access}<AccessBadge access={change.access} />{/if}
  <span class="facts muted">{facts.join(' · ')}</span>
  <span class="own">
    <button class="button small quiet" onclick={startNote}><MessageSquare size={14} /> Note</button>
    <label class="button small">
      <input type="checkbox" checked={viewed} onchange={({ currentTarget }) => onviewed(currentTarget.checked)} />
      Viewed
    </label>
  </span>
</div>
{#if note || draft !== undefined}
  <textarea
    bind:this={field}
    class="field"
    aria-label="Your note on this change"
    placeholder="Your note on this change"
    rows="2"
    value={draft ?? note}
    oninput={({ currentTarget }) => onnote((draft = currentTarget.value))}
    onkeydown={({ key }) => key === 'Escape' && field?.blur()}></textarea>
{/if}

<style>
  .status {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) 6px;
  }

  .facts {
    font-size: var(--text-sm);
  }

  .own {
    display: flex;
    gap: 6px;
    margin-left: auto;
  }

  label {
    cursor: pointer;
  }

  input {
    margin: 0;
  }

  textarea {
    margin-top: var(--space-1);
    resize: vertical;
  }
</style>
