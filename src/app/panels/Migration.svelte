<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Migration, MigrationCandidate } from '../../core/providers/aws/migrate';
  import { counted } from '../../core/view/wording';
  import { download } from '../download';
  import Capped from '../parts/Capped.svelte';
  import CopyButton from '../parts/CopyButton.svelte';
  import Section from '../parts/Section.svelte';
  import { answerTo } from '../state/answer.svelte';
  import { messageOf } from '../state/messages.svelte';
  import Panel from './Panel.svelte';

  interface Props {
    candidates: MigrationCandidate[];
    onwrite: (options: { roles: string[]; lean: boolean }) => Promise<Migration>;
  }

  let { candidates, onwrite }: Props = $props();

  const offered = $derived(candidates.filter(({ usesOldArguments }) => usesOldArguments !== false));
  const addresses = $derived([...new Set(offered.map(({ address }) => address))]);
  const picked = $derived(new SvelteSet(offered.filter((role) => role.usesOldArguments).map(({ address }) => address)));
  const mustPick = $derived(offered.some(({ usesOldArguments }) => usesOldArguments === undefined));
  let lean = $state(false);
  // With no role to offer, writing still tells "nothing to migrate" from an input that cannot say.
  const written = answerTo<Migration | string>(() =>
    picked.size === 0 && addresses.length > 0 ? undefined : onwrite({ roles: [...picked], lean }).catch(messageOf),
  );
  const migration = $derived(typeof written.value === 'object' ? written.value : undefined);
  const problem = $derived(typeof written.value === 'string' ? written.value : undefined);

  function pickAll(): void {
    if (picked.size === addresses.length) picked.clear();
    else for (const address of addresses) picked.add(address);
  }
</script>

{#snippet form(isLean: boolean, title: string, text: string, adds?: number)}
  <label>
    <input type="radio" name="migration-form" value={isLean} bind:group={lean} />
    <span>
      <strong>{title}</strong>
      {#if adds !== undefined}<span class="badge">adds {counted(adds, 'managed resource')}</span>{/if}
      <br /><span class="muted">{text}</span>
    </span>
  </label>
{/snippet}

<Panel
  title="IAM migration"
  lead="The HCL that replaces managed_policy_arns and inline_policy, with imports, so that nothing is detached."
>
  {#if addresses.length === 0}
    {#if problem}
      <p class="callout" data-tone="amber">{problem}</p>
    {:else if migration}
      <p>Nothing to migrate: no role here uses <code>managed_policy_arns</code> or <code>inline_policy</code>.</p>
    {/if}
  {:else}
    <div class="columns">
      <div class="choices">
        <Section title="Form">
          {@render form(false, 'Full', 'One resource for each attachment and inline policy.', migration?.adds.full)}
          {@render form(
            true,
            'Lean',
            'Only the exclusive resource for attachments, where that is enough.',
            migration?.adds.lean,
          )}
        </Section>
        <Section title="Roles: {picked.size} of {addresses.length}">
          {#if mustPick}<p class="muted">This input does not show which roles use the old arguments. Pick them.</p>{/if}
          <div>
            <button class="button small" onclick={pickAll}>
              {picked.size === addresses.length ? 'Pick none' : 'Pick all'}
            </button>
          </div>
          <div>
            <Capped items={addresses} first={25}>
              {#snippet item(address)}
                <label>
                  <input
                    type="checkbox"
                    checked={picked.has(address)}
                    onchange={() => picked.delete(address) || picked.add(address)}
                  />
                  <code>{address}</code>
                </label>
              {/snippet}
            </Capped>
          </div>
        </Section>
      </div>
      {#if problem}
        <p role="alert" class="callout" data-tone="red">{problem}</p>
      {:else if migration}
        {const { hcl } = $derived(migration)}
        <div class="card">
          <div class="bar">
            <code>migration.tf</code>
            <CopyButton text={hcl} label="Copy the HCL" caption="Copy" />
            <button class="button small quiet" onclick={() => download('migration.tf', hcl)}>
              <Download size={14} /> Download
            </button>
          </div>
          <textarea class="mono" readonly wrap="off" aria-label="The migration’s HCL" value={hcl}></textarea>
        </div>
      {:else if picked.size === 0}
        <p class="callout">Pick a role to see its HCL.</p>
      {/if}
    </div>
  {/if}
</Panel>

<style>
  .columns {
    display: grid;
    grid-template-columns: 320px minmax(0, 1fr);
    align-items: start;
    gap: var(--space-5);
  }

  .choices {
    display: grid;
    gap: var(--space-5);
  }

  label {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    min-height: var(--target);
    cursor: pointer;
  }

  input {
    flex: none;
    margin: 0;
    translate: 0 2px;
  }

  .bar {
    display: flex;
    align-items: center;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-3);
  }

  .bar code {
    flex: 1;
  }

  textarea {
    display: block;
    width: 100%;
    height: 60dvh;
    padding: var(--space-3);
    border: 0;
    border-top: 1px solid var(--border);
    border-radius: 0 0 var(--radius-lg) var(--radius-lg);
    background: var(--surface-sunken);
    font: var(--text-sm) / 1.5 var(--font-mono);
    resize: vertical;
  }

  @media (width < 800px) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
