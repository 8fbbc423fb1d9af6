<!-- @component Whatever is set aside has a reason: a rule of ours, or a mute rule of the reader's team. -->
<script lang="ts">
  import type { Path } from '../../core/base/json/value';
  import type { ChangeDetail } from '../../core/view/detail';
  import { matters } from '../../core/view/summary';
  import { pathText } from '../../core/base/words';
  import { verdictLabel } from '../../core/view/wording';
  import Prose from '../parts/Prose.svelte';
  import Section from '../parts/Section.svelte';

  const NAMED_PATHS = 4;

  let { detail }: { detail: ChangeDetail } = $props();

  const { change, reasons, mutedBy } = $derived(detail);
  const question = $derived.by(() => {
    if (reasons.every(({ verdict }) => verdict === 'state-only')) return 'Why does only the state change?';
    return matters(change) ? 'Why is part of this noise?' : 'Why is this noise?';
  });

  function listed(paths: Path[]): string {
    const more = paths.length > NAMED_PATHS ? ` and ${paths.length - NAMED_PATHS} more` : '';
    return paths.slice(0, NAMED_PATHS).map(pathText).join(', ') + more;
  }
</script>

{#if reasons.length > 0}
  <Section title={question}>
    {#each reasons as reason, index (index)}
      <details
        class="card"
        open={!matters(change) && reason.verdict === change.verdict && index < 2}
        data-rule={reason.rule}
      >
        <summary title="Rule {reason.rule}">
          <strong>{reason.title}</strong>
          <span class="badge" data-tone={reason.verdict}>{verdictLabel(reason.verdict)}</span>
          <code class="muted">{listed(reason.paths)}</code>
        </summary>
        <p><Prose text={reason.explanation} /></p>
        <dl>
          {#if reason.assumption}
            <dt>Assumption</dt>
            <dd><Prose text={reason.assumption} /></dd>
          {/if}
          {#if reason.fix}
            <dt>To stop it</dt>
            <dd><Prose text={reason.fix} /></dd>
          {/if}
        </dl>
      </details>
    {/each}
  </Section>
{/if}
{#if mutedBy.length > 0}
  <Section title="Why is this muted?">
    {#each mutedBy as { rule, paths }, index (index)}
      <div class="card">
        <strong>{rule.reason}</strong>
        <code class="muted">{listed(paths)}</code>
        <p class="muted">By your rule for <code>{rule.attribute}</code> of <code>{rule.address}</code>.</p>
      </div>
    {/each}
  </Section>
{/if}

<style>
  .card {
    padding: var(--space-2) var(--space-3);
  }

  strong,
  .badge {
    margin-right: var(--space-1);
    font-weight: 600;
  }

  p,
  dl {
    max-width: 120ch;
    margin-top: var(--space-1);
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    align-items: baseline;
    gap: var(--space-1) var(--space-3);
  }

  dt {
    color: var(--text-muted);
  }
</style>
