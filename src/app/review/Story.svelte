<!-- @component The review in a few sentences, the same that the reports open on. Each leads to its changes. -->
<script lang="ts">
  import type { StoryLine, Tone } from '../../core/view/story';
  import { counted } from '../../core/view/wording';
  import type { Facet } from '../../worker/list/types';
  import { compact } from '../compact';
  import Capped from '../parts/Capped.svelte';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    lines: StoryLine[];
    open: boolean;
    isPressed: (facet: Facet) => boolean;
    onchoose: (facet: Facet & { kind: 'changes' }) => void;
  }

  let { lines, open = $bindable(), isPressed, onchoose }: Props = $props();

  /** More lines would push the list off the screen. */
  const ON_A_PHONE = 2;

  const TONES: Record<Tone, string> = { danger: 'red', warning: 'amber', good: 'green', quiet: 'grey' };

  /** A filter is known by its name, so lines with one label are numbered. */
  const parts = $derived(
    lines.map((line) => {
      const alike = lines.filter(({ label }) => label === line.label);
      const value = alike.length > 1 ? `${line.label} (${alike.indexOf(line) + 1} of ${alike.length})` : line.label;
      return { ...line, facet: { kind: 'changes' as const, value, ids: line.ids } };
    }),
  );

  /** The whole line is a target for the pointer, unless it is selecting text to copy. */
  function pressButtonOf({ target, currentTarget }: MouseEvent & { currentTarget: HTMLElement }): void {
    const button = currentTarget.querySelector('button');
    if (!button?.contains(target as Node) && getSelection()?.isCollapsed) button?.click();
  }
</script>

<details data-story bind:open>
  <summary>Summary</summary>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <ul tabindex="0" aria-label="Summary">
    <Capped items={parts} first={compact.current ? ON_A_PHONE : parts.length}>
      {#snippet item({ kind, label, tone, text, ids, isNested, facet })}
        <li data-part={kind} data-tone={TONES[tone]} class={{ nested: isNested }}>
          <div role="presentation" class={{ leads: ids.length > 0 }} onclick={pressButtonOf}>
            {#if ids.length > 0}
              <button
                class="label"
                aria-pressed={isPressed(facet)}
                title="List {counted(ids.length, 'change')}"
                onclick={() => onchoose(facet)}
              >
                {label}
              </button>
            {:else}
              <span class="label">{label}</span>
            {/if}
            <p><Prose {text} /></p>
          </div>
        </li>
      {/snippet}
      {#snippet around(more)}<li class="more">{@render more()}</li>{/snippet}
    </Capped>
  </ul>
</details>

<style>
  details {
    flex: none;
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  summary {
    padding: 2px var(--space-4);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 600;
    outline-offset: -2px;
  }

  /* A shadow at the foot shows that more follows. The first layer scrolls along, and covers it at the end. */
  ul {
    max-height: 36dvh;
    padding: 0 0 var(--space-2);
    background:
      linear-gradient(transparent, var(--surface-sunken) 40%) bottom / 100% 32px no-repeat local,
      linear-gradient(transparent, var(--border)) bottom / 100% 14px no-repeat;
    overflow-y: auto;
    list-style: none;
  }

  .more {
    padding-inline: var(--space-4);
  }

  div {
    display: grid;
    grid-template-columns: 7.5rem 1fr;
    align-items: baseline;
    column-gap: var(--space-2);
    padding-inline: var(--space-4);
  }

  .leads {
    cursor: pointer;
  }

  .label {
    min-height: var(--target);
    color: var(--tone);
    font-weight: 600;
    text-align: left;
    outline-offset: -2px;
  }

  .nested .label::before {
    content: '↳ ' / '';
    color: var(--text-muted);
  }

  div:has([aria-pressed='true']) {
    background: var(--surface-hover);
    box-shadow: inset 2px 0 var(--accent);
  }

  p {
    min-width: 0;
    padding-bottom: 2px;
    overflow-wrap: anywhere;
  }

  @media (hover: hover) {
    .leads:hover {
      background: var(--surface-hover);
    }
  }

  :global(.compact) details {
    border-block-width: 1px 0;
    border-top: 1px solid var(--border);
    background: none;
  }

  :global(.compact) ul {
    max-height: none;
    padding: 0;
    background: none;
  }

  /* The label runs into its sentence, and keeps a finger's height without taking that room. */
  :global(.compact) div {
    display: block;
    padding-block: 6px;
  }

  :global(.compact) .label {
    margin-block: calc(0.7em - var(--target) / 2);
  }

  :global(.compact) p {
    display: inline;
  }
</style>
