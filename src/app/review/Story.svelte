<!-- @component The review in a few sentences, the same that the reports open on. Each leads to its changes. -->
<script lang="ts">
  import type { StoryLine, Tone } from '../../core/view/story';
  import { counted } from '../../core/view/wording';
  import type { Facet } from '../../worker/list/types';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    lines: StoryLine[];
    open: boolean;
    isPressed: (facet: Facet) => boolean;
    onchoose: (facet: Facet & { kind: 'changes' }) => void;
  }

  let { lines, open = $bindable(), isPressed, onchoose }: Props = $props();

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
  <ul>
    {#each parts as { kind, label, tone, text, ids, isNested, facet }, index (index)}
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
    {/each}
  </ul>
</details>

<style>
  details {
    position: relative;
    border-top: 1px solid var(--border);
  }

  summary {
    align-content: center;
    min-height: var(--target);
    padding-inline: var(--space-4);
    color: var(--text-muted);
    font-size: var(--text-sm);
    cursor: pointer;
  }

  ul {
    max-height: 27dvh;
    padding: 0 0 var(--space-1);
    overflow-y: auto;
    list-style: none;
  }

  div {
    display: grid;
    grid-template-columns: 8.5rem 1fr;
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

  /* On a wide screen the open summary needs no line of its own for its switch. */
  @media (width >= 900px) and (height >= 500px) {
    [open] summary {
      position: absolute;
      top: var(--space-1);
      right: var(--space-2);
      z-index: 1;
    }

    ul {
      padding-top: var(--space-1);
    }

    div {
      padding-right: 7.5rem;
    }
  }

  :global(.compact) ul {
    max-height: none;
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
