<!-- @component The list of changes beside the open one, and the keys that work on them. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { untrack, type Snippet } from 'svelte';
  import type { Path } from '../../core/base/json/value';
  import type { Change } from '../../core/model/review';
  import { verdictLabel } from '../../core/view/wording';
  import { compact } from '../compact';
  import ChangePane from '../detail/ChangePane.svelte';
  import NoteField from '../detail/NoteField.svelte';
  import ChangeList from '../list/ChangeList.svelte';
  import ListTools from '../list/ListTools.svelte';
  import SelectionBar from '../list/SelectionBar.svelte';
  import MuteDialog from '../mute/MuteDialog.svelte';
  import MuteOffers from '../mute/MuteOffers.svelte';
  import Findings from '../panels/Findings.svelte';
  import { onShortcut } from '../shortcuts';
  import { answerTo } from '../state/answer.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Place } from '../state/place.svelte';
  import type { Workspace } from '../state/workspace.svelte';
  import NothingOpen from './NothingOpen.svelte';
  import OtherNotes from './OtherNotes.svelte';
  import Split from './Split.svelte';

  interface Props {
    workspace: Workspace;
    review: OpenReview;
    place: Place;
    aboveDetail?: Snippet;
  }

  let { workspace, review, place, aboveDetail }: Props = $props();

  const READ_AHEAD_MS = 100;

  const { router, settings, messages } = $derived(workspace);
  const { list, annotations } = $derived(review);
  const advice = $derived(review.summary.findings.filter(({ severity }) => severity === 'advice'));
  const opened = answerTo(() => (place.openId === undefined ? undefined : review.detail(place.openId)));

  let upcoming = $state.raw<Change>();
  let muting = $state.raw<{ change: Change; path: Path }>();
  const showNoise = $derived(list.query.showNoise);

  // A link, the URL or "next unviewed" may lead to a change in a closed group.
  $effect(() => {
    const id = place.openId;
    untrack(() => id !== undefined && place.index < 0 && list.uncover(id));
  });

  $effect(() => {
    const next = opened.value?.detail.change.id === place.openId ? place.neighbour(1) : undefined;
    if (next === undefined) return;
    // Not before the open change is painted.
    const timer = setTimeout(async () => (upcoming = (await review.readAhead(next))?.detail.change), READ_AHEAD_MS);
    return () => clearTimeout(timer);
  });

  function step(by: 1 | -1, event?: KeyboardEvent): void {
    // A held key leaves one entry in the history.
    place.step(by, { replace: event?.repeat ?? false });
    const { row } = place;
    if (row?.kind === 'change') messages.announcement = `${row.address}, ${row.action}, ${verdictLabel(row.verdict)}`;
    if (row?.kind === 'fold') messages.announcement = row.title;
  }

  function markAndGoOn(): void {
    place.mark(place.openIds, true);
    if (!place.nextUnviewed()) router.toList();
  }

  async function listFold(key: string): Promise<void> {
    await list.expand(key, true);
    if (compact.current) router.toList();
  }

  function switchAdviceOff(): void {
    settings.set('advice', false);
    messages.confirm('Advice is off. Switch it on again under “Keys and settings”', () => settings.set('advice', true));
  }

  const onkeydown = onShortcut({
    j: (event) => step(1, event),
    k: (event) => step(-1, event),
    n: () => place.nextUnviewed(),
    v: () => place.toggleViewed(),
    c: () => (place.notePending = place.openId),
    V: () => place.toggleViewed(place.selection),
    Escape: () => place.picked.clear(),
    x: () => place.togglePicked(),
    t: () => place.copyTargets(),
    h: () => list.update({ showNoise: !showNoise }),
    r: () => (place.view = place.view === 'raw' ? 'semantic' : 'raw'),
    s: () => (place.layout = place.layout === 'split' ? 'unified' : 'split'),
  });
</script>

<svelte:window {onkeydown} />

<Split {workspace} {aboveDetail}>
  {#snippet listPane()}
    <ListTools {review} {place} {messages} />
    <MuteOffers {workspace} {review} />
    <ChangeList {review} {place} isCovered={compact.current && router.route.change !== undefined} />
    {#if place.picked.size > 0}<SelectionBar {place} />{/if}
    {#if settings.values.advice && advice.length > 0}
      <div class="advice">
        <Findings
          findings={advice}
          onselect={place.open}
          onmigrate={() => router.go({ ...router.route, view: 'migration' })}
          ondismiss={switchAdviceOff}
        />
      </div>
    {/if}
  {/snippet}

  {#snippet steps()}
    <button class="button quiet icon" aria-label="Previous change" onclick={() => step(-1)}>
      <ChevronUp size={16} />
    </button>
    <button class="button quiet icon" aria-label="Next change" onclick={() => step(1)}>
      <ChevronDown size={16} />
    </button>
    <button class="button primary" title="Mark it, and open the next that is not viewed" onclick={markAndGoOn}>
      <Check size={16} />Done, next
    </button>
  {/snippet}

  {#snippet detailPane()}
    {#if opened.value}
      {const { detail, target } = $derived(opened.value)}
      {const { change } = $derived(detail)}
      {const fold = $derived(place.row?.kind === 'fold' && place.row.ids.includes(change.id) ? place.row : undefined)}
      {const ids = $derived(fold?.ids ?? [change.id])}
      <ChangePane
        {detail}
        {upcoming}
        {target}
        bind:view={() => place.view, (view) => (place.view = view)}
        bind:layout={() => place.layout, (layout) => (place.layout = layout)}
        bind:showNoise={() => showNoise, (shown) => list.update({ showNoise: shown })}
        viewed={annotations.allViewed(ids)}
        onselect={place.open}
        onviewed={(viewed) => place.mark(ids, viewed)}
        onnote={() => (place.notePending = change.id)}
        onmute={(path) => (muting = { change, path })}
        onreveal={(trail) => review.worker.call('reveal', change.id, trail)}
        onsource={() => review.worker.call('source', change.id)}
        onunfold={review.unfoldAction}
      >
        {#snippet note()}
          <NoteField
            text={annotations.textOf(change.id)}
            isWanted={place.notePending === change.id}
            isKept={review.saving.status !== 'off'}
            holdsSecret={(text) => review.ask('noteHoldsSecret', text)}
            onfocus={() => (place.notePending = undefined)}
            oninput={(text) => annotations.setNote(change.id, { text })}
          />
        {/snippet}
        {#if fold}
          <p class="fold callout" data-tone="accent">
            <strong>{fold.title}.</strong> This is one of them, and “Viewed” marks them all.
            <button class="link" onclick={() => listFold(fold.key)}>List them</button>
          </p>
        {/if}
        <OtherNotes id={change.id} {ids} {annotations} {messages} onselect={place.open} />
      </ChangePane>
    {:else if place.openId === undefined || opened.arrived}
      <NothingOpen {review} />
    {/if}
  {/snippet}
</Split>

{#if muting}<MuteDialog {workspace} {review} {...muting} onclose={() => (muting = undefined)} />{/if}

<style>
  .fold {
    margin: var(--space-3) var(--space-4);
  }

  .fold button {
    min-height: var(--target);
  }

  .advice {
    padding-block: 2px;
    border-top: 1px solid var(--border);
    background: var(--surface);
    font-size: var(--text-sm);
  }
</style>
