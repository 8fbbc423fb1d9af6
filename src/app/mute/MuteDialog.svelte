<!-- @component Writes a rule for one attribute, and shows what else it would mute before it applies. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Path } from '../../core/base/json/value';
  import type { Change, MuteRule } from '../../core/model/review';
  import { muteAttributeOf } from '../../core/view/mute-rules';
  import { counted } from '../../core/view/wording';
  import { pathText } from '../../core/base/words';
  import type { MutePreview } from '../../worker/mute-preview';
  import Breakable from '../parts/Breakable.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import { answerTo } from '../state/answer.svelte';
  import { messageOf } from '../state/messages.svelte';
  import type { OpenReview } from '../state/open-review.svelte';
  import type { Workspace } from '../state/workspace.svelte';

  interface Props {
    workspace: Workspace;
    review: OpenReview;
    change: Change;
    path: Path;
    onclose: () => void;
  }

  let { workspace, review, change, path, onclose }: Props = $props();

  const { muteSets, messages } = $derived(workspace);
  const scopes = $derived([
    { label: 'This resource', address: change.address, type: undefined },
    ...(change.type ? [{ label: 'This type', address: '*', type: change.type }] : []),
    { label: 'Everywhere', address: '*', type: undefined },
  ]);

  let address = $state(untrack(() => change.address));
  let type = $state<string>();
  let attribute = $state(untrack(() => muteAttributeOf(change.tree, path)));
  let reason = $state('');
  let typedSet = $state<string>();
  const setName = $derived(typedSet ?? review.record.muteSets[0] ?? muteSets.unusedName(review.record.name));

  const rule: MuteRule = $derived({
    address: address.trim(),
    ...(type && { type }),
    attribute,
    reason: reason.trim() || 'No reason given',
  });
  const name = $derived(setName.trim());
  /** A set that is off comes on with the rule, and so do its other rules. */
  const alongside = $derived(review.record.muteSets.includes(name) ? [] : muteSets.rulesOf([name]));
  const added = $derived([...alongside, rule]);
  const lack = $derived.by(() => {
    if (!address.trim()) return 'Give an address, or * for every resource.';
    if (!attribute.trim()) return 'Name the attribute to mute.';
    return name ? undefined : 'Name the set that the rule goes into.';
  });
  const preview = answerTo<{ asked: MuteRule[]; answer: MutePreview | string }>(async () => {
    const asked = added;
    return { asked, answer: lack ?? (await review.worker.call('previewMute', asked).catch(messageOf)) };
  });
  const answer = $derived(preview.value?.answer);
  const matches = $derived(typeof answer === 'object' ? answer : undefined);
  /** Nothing applies that the preview does not show yet. */
  const isReady = $derived(preview.value?.asked === added && (matches?.count ?? 0) > 0);

  $effect(() => void untrack(() => muteSets.refresh()));

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!isReady) return;
    const what = alongside.length > 0 ? `${attribute}, and the rest of ${name},` : attribute;
    const confirm = messages.confirm.bind(messages, `Muted ${what} in ${counted(matches?.count ?? 0, 'change')}`);
    const muting = review.addMuteRule(name, rule);
    onclose();
    confirm(await muting);
  }
</script>

<Dialog title="Mute {pathText(path)}" holdsInput={reason !== ''} {onclose}>
  <form id="mute-rule" onsubmit={submit}>
    <span id="mute-scope">Where</span>
    <div class="segmented" role="group" aria-labelledby="mute-scope">
      {#each scopes as scope (scope.label)}
        <button
          type="button"
          aria-pressed={address === scope.address && type === scope.type}
          onclick={() => ({ address, type } = scope)}
        >
          {scope.label}
        </button>
      {/each}
    </div>
    <label>Address <input class="field mono" required spellcheck="false" bind:value={address} /></label>
    <label>Attribute <input class="field mono" required spellcheck="false" bind:value={attribute} /></label>
    <label>Reason <input class="field" placeholder="Why this never needs a review" bind:value={reason} /></label>
    <label>
      Rule set
      <input
        class="field"
        required
        pattern=".*\S.*"
        list="mute-sets"
        bind:value={() => setName, (name) => (typedSet = name)}
      />
    </label>
    <datalist id="mute-sets">
      {#each muteSets.all as { name } (name)}<option>{name}</option>{/each}
    </datalist>
  </form>
  <p class="muted">
    <code>*</code> matches anything{type ? `, here only of the type ${type}` : ''}. A set applies only to the reviews in
    which it is switched on.
  </p>
  <div class="preview card" aria-live="polite">
    {#if matches?.count}
      <h3>This would mute {alongside.length > 0 ? 'attributes' : 'it'} in {counted(matches.count, 'change')}</h3>
      {#if alongside.length > 0}
        <p class="muted">
          It switches on the set {name}, with the {counted(alongside.length, 'rule')} that it already has.
        </p>
      {/if}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <ul tabindex="0" aria-label="What the rule would mute">
        {#each matches.changes as { id, address, section, whole } (id)}
          <li>
            <code><Breakable text={address} /></code>
            <span class="muted">{section === 'plan' ? '' : `${section}, `}{whole ? 'set aside' : 'still listed'}</span>
          </li>
        {/each}
        {#if matches.count > matches.changes.length}<li>and {matches.count - matches.changes.length} more</li>{/if}
      </ul>
    {:else if matches}
      <p>This would mute nothing here. Creates, deletes, replacements, findings and access are never muted.</p>
    {:else}
      <p>{answer}</p>
    {/if}
  </div>
  {#snippet actions()}
    <button class="button" onclick={onclose}>Cancel</button>
    <button class="button primary" form="mute-rule" disabled={!isReady}>Mute</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-2) var(--space-3);
    overflow-wrap: normal;
  }

  label {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }

  .segmented {
    justify-self: start;
  }

  .preview {
    padding: var(--space-2) var(--space-3);
    background: var(--surface-sunken);
  }

  ul {
    max-height: 150px;
    margin-top: var(--space-1);
    padding: 0;
    overflow-y: auto;
  }

  li {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-3);
  }

  li span {
    flex: none;
    font-size: var(--text-sm);
  }
</style>
