<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import History from '@lucide/svelte/icons/history';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import BellOff from '@lucide/svelte/icons/bell-off';
  import Share from '@lucide/svelte/icons/share-2';
  import logo from '../logo.svg';
  import Dialog from '../parts/Dialog.svelte';
  import { hrefOf } from '../route';
  import { onShortcut } from '../shortcuts';
  import RecentReviews from '../start/RecentReviews.svelte';
  import type { Workspace } from '../state/workspace.svelte';
  import HelpDialog from './HelpDialog.svelte';

  let { workspace, onpick }: { workspace: Workspace; onpick: () => void } = $props();

  const review = $derived(workspace.review);
  const { screens } = $derived(workspace.loader);
  let dialog = $state<'help' | 'share' | 'recent' | 'mutes'>();
  const close = (): void => (dialog = undefined);

  $effect(() => {
    void review;
    close();
  });
</script>

<svelte:window onkeydown={onShortcut({ '?': () => (dialog = 'help'), S: () => review && (dialog = 'share') })} />

<header>
  <a href={hrefOf({})} aria-label="Plansift">
    <img src={logo} alt="" width="22" height="22" /><span class={{ wide: review }}>Plansift</span>
  </a>
  {#if review}
    {const { status } = $derived(review.saving)}
    <h1 title={review.record.name}>{review.record.name}</h1>
    {#if review.record.revision > 1}<span class="badge">
        <span class="wide">revision</span>
        {review.record.revision}
      </span>{/if}
    <span class="saving muted wide" aria-live="polite">
      {#if status === 'saving'}
        Saving…
      {:else if status === 'off'}
        Marks and notes are not kept in this file
      {:else if status === 'saved' && workspace.recents.isPersistent === false}
        <button class="link" title="The browser may clear it" onclick={() => (dialog = 'recent')}>
          Saved in this browser, for now
        </button>
      {:else if status === 'saved'}
        Saved in this browser
      {/if}
    </span>
  {/if}
  <div class="tools">
    <span aria-live="polite">
      {#if workspace.update}
        <button class="button" title="A new version is ready. This reloads the page." onclick={workspace.update}>
          Update<span class="wide">Plansift</span>
        </button>
      {/if}
    </span>
    {#if review}
      <button class="button quiet" aria-label="Mute rules" onclick={() => (dialog = 'mutes')}>
        <BellOff size={15} /><span class="wide">Mute rules</span>
      </button>
      {#if workspace.store}
        <button class="button quiet" aria-label="Recent" onclick={() => (dialog = 'recent')}>
          <History size={15} /><span class="wide">Recent</span>
        </button>
      {/if}
      <button class="button quiet" aria-label="Open" onclick={onpick}>
        <FolderOpen size={15} /><span class="wide">Open</span>
      </button>
      <button class="button quiet" aria-label="Share" onclick={() => (dialog = 'share')}>
        <Share size={15} /><span class="wide">Share</span>
      </button>
    {/if}
    <button
      class={['button quiet icon', { spare: review }]}
      aria-label="Keys and settings"
      title="Keys and settings (?)"
      onclick={() => (dialog = 'help')}
    >
      <Keyboard size={16} />
    </button>
  </div>
</header>

{#if dialog === 'help'}
  <HelpDialog settings={workspace.settings} onclose={close} />
{:else if dialog === 'recent'}
  <Dialog title="Recent reviews" onclose={close}><RecentReviews {workspace} /></Dialog>
{:else if dialog === 'share' && review && screens}
  <screens.ShareDialog {workspace} {review} onclose={close} />
{:else if dialog === 'mutes' && review && screens}
  <screens.MuteSetsDialog {workspace} {review} onclose={close} />
{/if}

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    height: 45px;
    padding-inline: var(--space-4) var(--space-2);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
    white-space: nowrap;
  }

  a {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-width: var(--target);
    min-height: var(--target);
    color: inherit;
    font-size: var(--text-lg);
    font-weight: 650;
    letter-spacing: -0.01em;
    text-decoration: none;
  }

  h1 {
    padding-left: var(--space-3);
    border-left: 1px solid var(--border-strong);
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
  }

  .saving {
    font-size: var(--text-sm);
  }

  .saving button {
    color: inherit;
    text-decoration-style: dotted;
    text-decoration-color: currentColor;
    text-underline-offset: 3px;
  }

  .button {
    min-width: var(--target);
  }

  .tools {
    display: flex;
    margin-left: auto;
  }

  @media (width < 900px) {
    header {
      gap: var(--space-1);
      padding-inline: var(--space-4) var(--space-1);
    }

    a {
      justify-content: center;
      margin-left: calc((22px - var(--target)) / 2);
    }

    .wide {
      display: none;
    }
  }

  /* A phone has no keys, and the start page has the settings too. */
  @media (width < 760px) and (hover: none) {
    .spare {
      display: none;
    }
  }
</style>
