<!-- @component What the reader should know before the diff. It stays short, since the diff is the point. -->
<script lang="ts">
  import type { ChangeDetail } from '../../core/view/detail';
  import { spellLine } from '../../core/view/draw/spell';
  import { SAVED_PLAN_WOULD_SETTLE } from '../../core/view/guesses';
  import { matters } from '../../core/view/summary';
  import { FATE_SENTENCES, policyTitle } from '../../core/view/wording';
  import Capped from '../parts/Capped.svelte';
  import ChangeButton from '../parts/ChangeButton.svelte';
  import Code from '../parts/Code.svelte';
  import FindingBody from '../parts/FindingBody.svelte';
  import Prose from '../parts/Prose.svelte';
  import ByArn from '../permissions/ByArn.svelte';
  import Permissions from '../permissions/Permissions.svelte';
  import type { UnfoldAction } from '../permissions/types';
  import Reasons from './Reasons.svelte';

  interface Props {
    detail: ChangeDetail;
    onselect: (id: string) => void;
    onunfold: UnfoldAction;
  }

  const CEILING = 'This policy sets a ceiling, and grants nothing itself.';

  let { detail, onselect, onunfold }: Props = $props();

  const { change, findings, causes, effects, fateLink, renameLink, senderNote, grants } = $derived(detail);
  const policies = $derived(change.policies?.filter(({ access }) => access !== 'same') ?? []);
</script>

<div class="context">
  {#if !matters(change)}<Reasons {detail} />{/if}
  {#each findings.filter(({ severity }) => severity !== 'advice') as finding, index (index)}
    <div class="callout" data-tone={finding.severity}>
      <FindingBody {finding} titled />
    </div>
  {/each}
  {#if senderNote}<p class="callout note" data-tone="accent"><strong>The sender’s note:</strong> {senderNote}</p>{/if}
  {#if change.previousAddress}<p>Moves from <code>{change.previousAddress}</code>.</p>{/if}
  {#if change.imported}
    <p>
      Imported{#if change.imported.id}&nbsp;from <code>{change.imported.id}</code>{/if}.
    </p>
  {/if}
  {#each change.remarks ?? [] as remark, index (index)}<p><Prose text={remark} /></p>{/each}
  {#if change.fate}
    <p class="linked">
      <span>Changed outside Terraform. {FATE_SENTENCES[change.fate.outcome]}</span>
      {#if fateLink}<button class="link" onclick={() => onselect(fateLink.id)}>See the planned change</button>{/if}
    </p>
  {/if}
  {#if change.rename}
    <div>
      This looks like a rename{#if renameLink}
        {change.action === 'create' ? ' of' : ' to'}
        <ChangeButton to={renameLink} {onselect} />{/if}. To keep the object, add this block:
      <Code code={change.rename.block} />
    </div>
  {/if}
  {#if change.cause}
    <div data-cause>
      <p><Prose text={change.cause.explanation} /></p>
      {#if causes.length > 0}
        <p class="linked">
          <span class="muted">Go to the cause:</span>
          <Capped items={causes} first={2}>
            {#snippet item(cause)}<ChangeButton to={cause} {onselect} />{/snippet}
          </Capped>
        </p>
      {/if}
    </div>
  {/if}
  {#if detail.isGuessed}<p class="muted"><Prose text={SAVED_PLAN_WOULD_SETTLE} /></p>{/if}
  {#if effects}<p><Prose text={effects.sentence} /></p>{/if}
  <Capped items={policies} first={2}>
    {#snippet item(policy)}
      <Permissions
        comparison={policy}
        title={policyTitle(policy)}
        about={policy.kind === 'ceiling' ? CEILING : undefined}
        {onunfold}
      />
    {/snippet}
  </Capped>
  <Capped items={grants} first={2}>
    {#snippet item({ address, kind, comparison, byArn })}
      <Permissions {comparison} title={spellLine(address)} about="Over all the policies of this {kind}." {onunfold} />
      <ByArn policies={byArn?.filter(({ status }) => status !== 'kept')} />
    {/snippet}
  </Capped>
</div>

<style>
  .context {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  .context:has(:global(*)) {
    padding: var(--space-3) var(--space-4);
  }

  .linked {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-2);
  }

  .note {
    white-space: pre-wrap;
  }
</style>
