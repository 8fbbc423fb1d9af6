<!-- @component Offers the remembered sets that are off for this review, and would mute something in it. -->
<script lang="ts">
  import BellOff from '@lucide/svelte/icons/bell-off';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { counted } from '../../core/view/wording';
  import { answerTo } from '../state/answer.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Workspace } from '../state/workspace.svelte';

  const MOST_OFFERED = 2;

  let { workspace, review }: { workspace: Workspace; review: OpenReview } = $props();

  const { muteSets, messages } = $derived(workspace);
  const { muteSets: on, declinedSets = [] } = $derived(review.record);
  const offers = answerTo(async () => {
    const off = muteSets.all.filter(({ name }) => !on.includes(name) && !declinedSets.includes(name));
    const previews = await Promise.all(off.map(({ rules }) => review.watch('previewMute', rules)));
    return off
      .map(({ name }, index) => ({ name, count: previews[index]?.count ?? 0 }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
  });

  $effect(() => void untrack(() => muteSets.refresh()));

  async function accept(name: string): Promise<void> {
    await review.switchMuteSet(name, true);
    messages.confirm(`Switched on ${name}`, () => void review.switchMuteSet(name, false));
  }

  function decline(name: string): void {
    void review.update((record) => ({ declinedSets: [...(record.declinedSets ?? []), name] }));
  }
</script>

{#each offers.value?.slice(0, MOST_OFFERED) ?? [] as { name, count } (name)}
  <div role="group" aria-label="Offer of {name}">
    <BellOff size={14} />
    <p>Your set <strong>{name}</strong> would mute attributes in {counted(count, 'change')}.</p>
    <button class="button small" onclick={() => accept(name)}>Switch on</button>
    <button class="button quiet icon" aria-label="Not for this review" onclick={() => decline(name)}>
      <X size={14} />
    </button>
  </div>
{/each}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
    color: var(--text-muted);
    font-size: var(--text-sm);
  }

  p {
    flex: 1;
    color: var(--text);
    overflow-wrap: anywhere;
  }
</style>
