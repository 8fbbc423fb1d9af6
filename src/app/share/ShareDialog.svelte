<!-- @component Makes a link, a file or Markdown of the open review, and shows what it holds before it leaves. -->
<script lang="ts">
  import { parseBaseUrl } from '../../core/view/base-url';
  import { NO_MARKS_WARNING } from '../../core/view/wording';
  import type { ShareForm } from '../../worker/sharing';
  import { copy } from '../clipboard';
  import { download } from '../download';
  import Dialog from '../parts/Dialog.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import { answerTo } from '../state/answer.svelte';
  import { messageOf } from '../state/messages.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Workspace } from '../state/workspace.svelte';
  import ChangePicker from './ChangePicker.svelte';
  import NoteWarnings from './NoteWarnings.svelte';

  let { workspace, review, onclose }: { workspace: Workspace; review: OpenReview; onclose: () => void } = $props();

  const FORMS: Record<ShareForm, { label: string; about: string; action: string }> = {
    link: { label: 'Link', about: 'The review is inside the link, so no server sees it.', action: 'Copy link' },
    html: {
      label: 'HTML file',
      about: 'The app and the review in one file. It opens from disk, offline.',
      action: 'Download HTML',
    },
    markdown: { label: 'Markdown', about: 'For a pull request. It always fits one comment.', action: 'Copy Markdown' },
    json: {
      label: 'Review file',
      about: 'JSON that Plansift opens again, or that a script reads.',
      action: 'Download JSON',
    },
  };

  const { host, router, settings } = $derived(workspace);
  const forms = $derived((Object.keys(FORMS) as ShareForm[]).filter((each) => each !== 'link' || host.siteUrl));
  let form = $derived(forms[0] as ShareForm);
  let baseUrl = $derived(host.siteUrl ? settings.values.baseUrl || host.siteUrl : '');
  const { include, without } = $derived(review.shareChoices);
  let shownAs = $state<'report' | 'every field'>('report');
  /** Asked anew each time, since the notes may have gained a secret. */
  let notesAsWritten = $state(false);

  const notes = $derived(review.annotations.forSharing());
  const hasLink = $derived(form === 'link' || (form === 'markdown' && host.siteUrl !== undefined));
  const address = $derived(parseBaseUrl(baseUrl));
  const isLocal = $derived(/^(localhost|127\.|\[::1\])/.test(address?.hostname ?? ''));
  const request = $derived({
    form,
    // A pull request has no use for a link to the sender's own machine.
    baseUrl: form === 'markdown' && isLocal ? undefined : address?.href,
    changeId: include.openChange ? router.route.change : undefined,
    options: {
      noise: include.noise,
      unchangedAttributes: include.unchangedAttributes,
      replaceAccounts: include.replaceAccounts,
      without: [...without],
      notes: notes.length > 0 ? notes : undefined,
      notesLeftOut: !include.notes,
      notesAsWritten,
    },
  });

  /** It tells of one request, and goes with it. */
  let outcome = $derived.by(() => (void request, ''));

  const changes = answerTo(() => review.watch('shareables'));
  const answer = answerTo(() => {
    const asked = request;
    return review.worker.call('previewShare', asked, shownAs === 'every field').then(
      (preview) => ({ asked, preview, refusal: undefined }),
      (error: unknown) => ({ asked, preview: undefined, refusal: messageOf(error) }),
    );
  });
  const preview = $derived(answer.value?.preview);
  const isFile = $derived(form === 'html' || form === 'json');
  /** Nothing leaves that the preview does not show yet. */
  const isReady = $derived(answer.value?.asked === request && (isFile ? preview : preview?.text) !== undefined);

  async function share(): Promise<void> {
    outcome = '';
    if (isFile) return save();
    const problem = await copy(preview?.text ?? '');
    outcome = problem ? `${problem} Select the text above, and copy that.` : 'Copied.';
  }

  async function save(): Promise<void> {
    try {
      const file = await review.worker.call(
        'sharedFile',
        request.options,
        form === 'html' ? await host.template() : undefined,
      );
      download(`${review.record.name.replace(/\.\w+$/, '')}.plansift.${form}`, file);
      outcome = 'Downloaded.';
      if (include.notes && review.saving.status === 'off') review.saving.setUnsavedWork(false);
    } catch (error) {
      outcome = messageOf(error);
    }
  }
</script>

<Dialog title="Share" {onclose}>
  <div>
    <div class="segmented" role="group" aria-label="Form">
      {#each forms as each (each)}
        <button aria-pressed={form === each} onclick={() => (form = each)}>
          {FORMS[each].label}
        </button>
      {/each}
    </div>
    <p class="muted about">{FORMS[form].about} Secrets are masked.</p>
  </div>
  {#if review.summary.sources.some(({ kind }) => kind === 'text')}
    <p class="callout" data-tone="amber">{NO_MARKS_WARNING}</p>
  {/if}

  <div class="options">
    <label><input type="checkbox" bind:checked={include.noise} /> Include the noise</label>
    <label><input type="checkbox" bind:checked={include.unchangedAttributes} /> Include unchanged attributes</label>
    <label><input type="checkbox" bind:checked={include.replaceAccounts} /> Replace account ids</label>
    {#if notes.length > 0 || review.summary.shared?.notes}
      <label><input type="checkbox" bind:checked={include.notes} /> Include the notes</label>
    {/if}
    {#if hasLink && router.route.change !== undefined && !review.summary.loneState}
      <label><input type="checkbox" bind:checked={include.openChange} /> Point at the open change</label>
    {/if}
  </div>
  <NoteWarnings
    withSecrets={preview?.notesWithSecrets ?? []}
    hasOwnNotes={include.notes && notes.length > 0}
    hasClearText={review.summary.hasClearText}
    isRevision={review.summary.revision !== undefined}
    bind:asWritten={notesAsWritten}
  />
  {#if changes.value?.length}
    <ChangePicker changes={changes.value.filter(({ verdict }) => include.noise || verdict !== 'noise')} {without} />
  {/if}

  <div>
    <div class="heading">
      <h3 class="eyebrow">What it holds</h3>
      <Segmented label="Show it as" options={['report', 'every field']} bind:value={shownAs} />
    </div>
    <textarea class="code-block" aria-label="What it holds" readonly rows="9" value={preview?.contents ?? ''}
    ></textarea>
    {#if preview?.linksToAll}<p class="muted">Its link holds the whole review: see “Every field”.</p>{/if}
    {#if preview?.beyond}
      <p class="muted">{preview.beyond.toLocaleString('en')} more characters follow. The Review file has them all.</p>
    {/if}
  </div>

  {#if hasLink}
    <label class="stacked">
      <span class="eyebrow">Where Plansift is hosted</span>
      <input
        class="field"
        type="url"
        aria-invalid={!address}
        bind:value={baseUrl}
        onchange={() => (address || baseUrl === '') && settings.set('baseUrl', baseUrl)}
      />
      {#if !address}
        <span class="muted">Give a whole URL, such as https://example.com/plansift/.</span>
      {:else if isLocal}
        <span class="muted">
          {form === 'link' ? 'This opens only where Plansift runs locally too.' : 'A local address is not linked.'}
        </span>
      {/if}
    </label>
  {/if}
  {#if form === 'link' && preview?.text !== undefined}
    <label class="stacked">
      <span class="eyebrow">{FORMS[form].label} · {preview.text.length.toLocaleString('en')} characters</span>
      <textarea
        class="code-block"
        readonly
        wrap="off"
        rows="1"
        value={preview.text}
        onfocus={(event) => event.currentTarget.select()}></textarea>
    </label>
  {/if}

  {#snippet actions()}
    {#if preview?.problem || answer.value?.refusal}
      <p class="callout problem" data-tone="amber" role="alert">
        {preview?.problem?.message ?? answer.value?.refusal}
        <button class="link" onclick={() => (form = preview ? 'html' : 'json')}>Make the file</button>
        {#if preview && include.noise && review.summary.counts.noise > 0}
          <button class="link" onclick={() => (include.noise = false)}>Leave out the noise</button>
        {/if}
      </p>
    {/if}
    <span class="outcome" role="status">{outcome}</span>
    <button class="button primary" disabled={!isReady} onclick={share}>{FORMS[form].action}</button>
  {/snippet}
</Dialog>

<style>
  .segmented {
    max-width: 100%;
    overflow-x: auto;
  }

  .about {
    margin-top: var(--space-2);
  }

  .options {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
  }

  .options label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--target);
  }

  .heading {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-bottom: var(--space-1);
  }

  .stacked {
    display: grid;
    gap: var(--space-1);
  }

  textarea {
    display: block;
    width: 100%;
    color: inherit;
    font: var(--text-sm) / 1.45 var(--font-mono);
    resize: vertical;
  }

  textarea[wrap='off'] {
    white-space: pre;
  }

  .problem {
    width: 100%;
  }

  .problem button {
    margin-right: var(--space-2);
    min-height: var(--target);
  }

  .outcome {
    align-self: center;
  }
</style>
