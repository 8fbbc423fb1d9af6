<!-- @component The list beside the detail, with a handle between. A phone shows one of them at a time. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import type { Snippet } from 'svelte';
  import { compact } from '../compact';
  import type { Workspace } from '../state/workspace.svelte';

  interface Props {
    workspace: Workspace;
    listPane: Snippet;
    detailPane: Snippet;
    aboveDetail?: Snippet;
    /** Stands beside the way back on a phone. */
    steps?: Snippet;
  }

  let { workspace, listPane, detailPane, aboveDetail, steps }: Props = $props();

  const LEAST = 260;
  const LEAST_DETAIL = 380;
  const KEY_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };

  const { router, settings } = $derived(workspace);
  let pageWidth = $state(innerWidth);
  let dragged = $state<number>();
  const most = $derived(Math.max(LEAST, pageWidth - LEAST_DETAIL));
  const width = $derived(Math.round(Math.min(most, Math.max(LEAST, dragged ?? settings.values.listWidth))));

  function grab(event: PointerEvent & { currentTarget: Element }): void {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    dragged = width;
  }

  function release(): void {
    settings.set('listWidth', width);
    dragged = undefined;
  }
</script>

<svelte:window bind:innerWidth={pageWidth} />

<div class={['split', { 'on-detail': router.route.change !== undefined }]} style:--list-width="{width}px">
  <div class="list">{@render listPane()}</div>
  <!-- A separator that can be moved is a widget in ARIA, which Svelte's check does not know. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class="handle"
    role="separator"
    tabindex="0"
    aria-label="Width of the list"
    aria-orientation="vertical"
    aria-valuemin={LEAST}
    aria-valuemax={most}
    aria-valuenow={width}
    onpointerdown={grab}
    onpointermove={({ clientX }) => dragged !== undefined && (dragged = clientX)}
    onlostpointercapture={release}
    onkeydown={({ key }) => KEY_STEPS[key] && settings.set('listWidth', width + KEY_STEPS[key])}
  ></div>
  <div class="detail">
    {@render aboveDetail?.()}
    <div class="pane">{@render detailPane()}</div>
    {#if compact.current}
      <div class="steps">
        <button class="button quiet" aria-label="Back to the list" onclick={() => router.toList()}>
          <ChevronLeft size={16} />List
        </button>
        {@render steps?.()}
      </div>
    {/if}
  </div>
</div>

<style>
  .split {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .list,
  .detail {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  .list {
    flex: 0 0 var(--list-width);
    background: var(--surface-sunken);
  }

  .detail,
  .pane {
    flex: 1;
    min-height: 0;
  }

  .handle {
    position: relative;
    z-index: 30;
    flex: 0 0 1px;
    background: var(--border);
    cursor: col-resize;
    touch-action: none;
  }

  .handle::after {
    content: '';
    position: absolute;
    inset: 0 -6px 0 -2px;
  }

  .handle:hover {
    box-shadow: 0 0 0 1px var(--accent);
    background: var(--accent);
  }

  :global(.compact) .split:not(.on-detail) {
    flex: 1 0 auto;
  }

  :global(.compact) .list {
    flex: 1;
  }

  :global(.compact) :is(.handle, .on-detail .list, .split:not(.on-detail) .detail) {
    display: none;
  }

  /* Under the thumb: at the foot, or at the side where height is short. */
  .steps {
    z-index: 30;
    display: flex;
    gap: var(--space-1);
    padding: var(--space-1) var(--space-2) max(var(--space-1), env(safe-area-inset-bottom));
    box-shadow: 0 0 0 1px var(--border);
    background: var(--surface-sunken);
  }

  .steps > :first-child {
    margin-right: auto;
  }

  @media (height < 480px) {
    .detail {
      flex-direction: row;
    }

    .pane {
      min-width: 0;
    }

    .steps {
      flex-direction: column;
      padding: var(--space-2);
    }

    .steps > :first-child {
      margin: 0 0 auto;
    }
  }
</style>
