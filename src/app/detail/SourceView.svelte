<!-- @component Where a change is declared. Source may hold secrets, so it shows only on request, and goes with this component. -->
<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import type { ChangeSource, Excerpt } from '../../core/engine/inspect-source';
  import type { Location } from '../../core/model/location';
  import Capped from '../parts/Capped.svelte';
  import Section from '../parts/Section.svelte';
  import SourceExcerpt from './SourceExcerpt.svelte';

  interface Props {
    location: Location;
    /** Rejects where the file is no longer open. */
    onsource: () => Promise<ChangeSource | undefined>;
  }

  let { location, onsource }: Props = $props();

  let source = $state.raw<ChangeSource>();
  let isUnavailable = $state(false);

  async function toggle(): Promise<void> {
    if (source) return void (source = undefined);
    source = await onsource().catch(() => undefined);
    isUnavailable = !source;
  }
</script>

{#snippet list(excerpts: Excerpt[], first: number)}
  <Capped items={excerpts} {first}>
    {#snippet item(excerpt)}<SourceExcerpt {excerpt} />{/snippet}
  </Capped>
{/snippet}

<div class="source" data-source>
  <Section title="Source">
    <p class="place">
      <code>{location.file}:{location.line}</code>
      <button class="button small" aria-expanded={source !== undefined} onclick={toggle}>
        {#if source}<EyeOff size={14} /> Hide source{:else}<Eye size={14} /> Show source{/if}
      </button>
      <span class="muted" role="status">
        {isUnavailable
          ? 'Source is never saved or shared. Open the saved plan again to see it.'
          : 'Secrets in it are not masked. It is never saved or shared.'}
      </span>
    </p>
    {#if source}
      <SourceExcerpt excerpt={source.block} />
      {#each source.computed as { attribute, steps } (attribute)}
        <h4>
          {#if attribute}<code>{attribute}</code>{:else}Its value{/if} comes through
        </h4>
        {@render list(steps, 6)}
      {/each}
      {#if source.call}
        <h4>Your code calls this module here</h4>
        <SourceExcerpt excerpt={source.call} />
      {/if}
    {/if}
  </Section>
</div>

<style>
  .source {
    padding: var(--space-3) var(--space-4) 0;
  }

  .place {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-3);
  }

  .place .muted {
    font-size: var(--text-sm);
  }

  h4 {
    margin: var(--space-2) 0 0;
    font-size: inherit;
    font-weight: 600;
  }
</style>
