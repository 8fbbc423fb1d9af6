<!-- @component What follows the diff: why something is set aside, what set it off, and what to do about it. -->
<script lang="ts">
  import BellOff from '@lucide/svelte/icons/bell-off';
  import type { Path } from '../../core/base/json/value';
  import type { ChangeDetail } from '../../core/view/detail';
  import { matters } from '../../core/view/summary';
  import { actionSymbol, verdictLabel } from '../../core/view/wording';
  import { pathText } from '../../core/base/words';
  import AccessBadge from '../parts/AccessBadge.svelte';
  import Capped from '../parts/Capped.svelte';
  import ChangeButton from '../parts/ChangeButton.svelte';
  import Code from '../parts/Code.svelte';
  import Prose from '../parts/Prose.svelte';
  import Section from '../parts/Section.svelte';
  import CauseGraph from './CauseGraph.svelte';
  import PerpetualDiff from './PerpetualDiff.svelte';
  import Reasons from './Reasons.svelte';

  interface Props {
    detail: ChangeDetail;
    onselect: (id: string) => void;
    onmute: (path: Path) => void;
  }

  let { detail, onselect, onmute }: Props = $props();

  const { change, identities, grants, effects, graph, mutable, perpetual } = $derived(detail);
</script>

{#snippet muteButtons()}
  <div class="wrap">
    <Capped items={mutable} first={4}>
      {#snippet item(path)}
        <button class="button small" onclick={() => onmute(path)}>
          <BellOff size={13} /> Mute <code>{pathText(path)}</code>
        </button>
      {/snippet}
    </Capped>
  </div>
{/snippet}

<div class="explanations">
  {#if perpetual}<PerpetualDiff {perpetual}>{@render muteButtons()}</PerpetualDiff>{/if}
  {#if matters(change)}<Reasons {detail} />{/if}
  {#if identities.length > grants.length}
    <Section title="Whose access it touches">
      <div class="wrap">
        <Capped items={identities} first={6}>
          {#snippet item({ address, access })}<span><code>{address}</code> <AccessBadge {access} /></span>{/snippet}
        </Capped>
      </div>
    </Section>
  {/if}
  {#if graph && graph.edges.length > 0}
    <Section title="Cause and effect"><CauseGraph {graph} {onselect} /></Section>
  {/if}
  {#if effects && effects.links.length > 0}
    <Section title="What it sets off">
      <div data-effects>
        <Capped items={effects.links} first={6}>
          {#snippet item(effect)}
            <p class="effect">
              <span class="mono muted" title={effect.action}>{actionSymbol(effect)}</span>
              <ChangeButton to={effect} {onselect} />
              <span class="badge" data-tone={effect.verdict}>{verdictLabel(effect.verdict)}</span>
            </p>
          {/snippet}
        </Capped>
      </div>
    </Section>
  {/if}
  {#if change.cause?.fixes.length}
    <Section title="How to stop “known after apply”">
      {#each change.cause.fixes as { text, code }, index (index)}
        <div>
          <p><Prose {text} /></p>
          {#if code}<Code {code} />{/if}
        </div>
      {/each}
    </Section>
  {/if}
  {#if mutable.length > 0 && !perpetual}
    <Section title="Does this change in every plan?">{@render muteButtons()}</Section>
  {/if}
</div>

<style>
  .explanations {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);
    padding: var(--space-4);
  }

  .wrap {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .button {
    max-width: 100%;
  }

  .button code {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .effect {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
</style>
