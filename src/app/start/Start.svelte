<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { fromSample, fromText } from '../input/sources';
  import CopyButton from '../parts/CopyButton.svelte';
  import type { Workspace } from '../state/workspace.svelte';
  import PasteDialog from './PasteDialog.svelte';
  import RecentReviews from './RecentReviews.svelte';
  import { SAMPLES } from './samples';

  interface Props {
    workspace: Workspace;
    onpick: () => void;
    onpickfolder: () => void;
  }

  let { workspace, onpick, onpickfolder }: Props = $props();

  const COMMAND = 'terraform plan -out=tfplan';

  let pasting = $state(false);

  $effect(() => void workspace.recents.refresh());

  async function openPasted(): Promise<void> {
    const page = workspace;
    if (await page.opener.open(fromText(page.pastedText))) page.pastedText = '';
  }

  function openSample({ file, title }: (typeof SAMPLES)[number]): void {
    void workspace.opener.openFetched(
      fromSample(file, title),
      'The sample could not be fetched. Check the connection.',
    );
  }
</script>

<div class="page">
  <div class="column">
    <div class="pitch">
      <h1>See what your plan really changes</h1>
      <p class="muted">
        Plansift puts the real changes of a Terraform or OpenTofu plan first, says what access they grant, and sets the
        noise aside with a reason for each piece. It runs in this tab: nothing is uploaded.
      </p>
    </div>

    <div class="entrance card">
      <div class="drop">
        <FileUp size={26} strokeWidth={1.5} />
        <h2>Drop a plan anywhere</h2>
        <p class="muted">A saved plan, its JSON or text, a CI log, one or two states, or a folder of plans</p>
        <div class="buttons">
          <button class="button primary" onclick={onpick}>Choose files</button>
          <button class="button" onclick={onpickfolder}>Choose a folder</button>
          <button class="button" onclick={() => (pasting = true)}>Paste text</button>
        </div>
      </div>
      <div class="commands">
        <div>
          <h2 class="eyebrow">Make a plan file</h2>
          <pre>{COMMAND}</pre>
          <p class="muted">
            Drop that file as it is: from it, Plansift computes what is “known after apply”. The output of <code>
              terraform show -json tfplan
            </code> works too, and so does OpenTofu.
          </p>
        </div>
        <CopyButton text={COMMAND} label="Copy the command" />
      </div>
    </div>

    {#if workspace.recents.reviews.length > 0}
      <section aria-labelledby="recent">
        <h2 id="recent" class="eyebrow">Recent reviews</h2>
        <RecentReviews {workspace} />
      </section>
    {/if}

    {#if workspace.host.siteUrl}
      <section aria-labelledby="samples">
        <h2 id="samples" class="eyebrow">Try a sample</h2>
        <div class="samples">
          {#each SAMPLES as sample (sample.file)}
            <button class="card" onclick={() => openSample(sample)}>
              <strong>{sample.title}</strong>
              <span class="muted">{sample.about}</span>
            </button>
          {/each}
        </div>
      </section>
    {/if}
  </div>
</div>

{#if pasting}
  <PasteDialog
    bind:text={() => workspace.pastedText, (text) => (workspace.pastedText = text)}
    onsubmit={openPasted}
    onclose={() => (pasting = false)}
  />
{/if}

<style>
  .page {
    position: relative;
    flex: 1;
    overflow-y: auto;
  }

  .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 28px;
    max-width: 720px;
    margin-inline: auto;
    padding: clamp(24px, 7dvh, 64px) var(--space-4) 48px;
  }

  h1 {
    margin-bottom: var(--space-2);
    font-size: clamp(1.4rem, 5vw, 1.9rem);
    font-weight: 650;
    letter-spacing: -0.02em;
  }

  .pitch p {
    font-size: var(--text-lg);
  }

  .entrance {
    overflow: hidden;
  }

  .drop {
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    margin: var(--space-2);
    padding: 28px var(--space-4);
    border: 1.5px dashed var(--border-strong);
    border-radius: var(--radius);
    color: var(--accent);
    text-align: center;
  }

  .drop h2 {
    margin-top: var(--space-1);
    color: var(--text);
    font-size: var(--text-lg);
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-2);
    margin-top: var(--space-3);
  }

  .buttons .button {
    min-height: max(32px, var(--target));
  }

  .commands {
    display: flex;
    align-items: start;
    justify-content: space-between;
    padding: var(--space-3) var(--space-3) var(--space-3) var(--space-4);
    border-top: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  pre {
    margin-block: 6px;
    line-height: 1.7;
    white-space: pre-wrap;
  }

  .commands p {
    font-size: var(--text-sm);
  }

  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  .samples {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: var(--space-2);
  }

  .samples button {
    display: grid;
    align-content: start;
    padding: var(--space-3) var(--space-4);
  }

  .samples button:first-child {
    grid-column: 1 / -1;
  }

  .samples button:hover {
    border-color: var(--accent);
  }
</style>
