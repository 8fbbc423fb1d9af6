<!-- @component A change's badges, and the controls for the reader's own mark and note. -->
<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import type { Change } from '../../core/model/review';
  import { actionSymbol, verdictLabel } from '../../core/view/wording';
  import AccessBadge from '../parts/AccessBadge.svelte';

  interface Props {
    change: Change;
    viewed: boolean;
    onviewed: (viewed: boolean) => void;
    onnote: () => void;
  }

  let { change, viewed, onviewed, onnote }: Props = $props();

  const facts = $derived(
    [
      change.section === 'drift' && 'outside Terraform',
      change.section === 'output' && 'output',
      change.action === 'other' && change.actions.join(', '),
      change.deposed !== undefined && `deposed object ${change.deposed}`,
      change.unit !== undefined && `in ${change.unit}`,
      change.source && `${change.source.file}:${change.source.line}`,
      change.revised && `${change.revised} in this revision`,
      change.unchanged && 'as in the earlier revision',
    ].filter(Boolean),
  );
</script>

<div class="status">
  <span class="badge" data-tone={change.action}>{actionSymbol(change)} {change.action}</span>
  <span class="badge" data-tone={change.verdict}>{verdictLabel(change.verdict)}</span>
  {#if change.access}<AccessBadge access={change.access} />{/if}
  <span class="facts muted">{facts.join(' · ')}</span>
  <span class="own">
    <button class="button small quiet" aria-keyshortcuts="c" title="Write a note (c)" onclick={onnote}>
      <MessageSquare size={14} /> Note
    </button>
    <label class="button small" title="Mark it as viewed (v)">
      <input type="checkbox" checked={viewed} onchange={({ currentTarget }) => onviewed(currentTarget.checked)} />
      Viewed
    </label>
  </span>
</div>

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
</style>
