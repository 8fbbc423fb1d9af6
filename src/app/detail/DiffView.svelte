<!-- @component The diff with its controls, and what cannot be seen in it put into words. -->
<script lang="ts">
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import UnfoldVertical from '@lucide/svelte/icons/unfold-vertical';
  import type { DiffNode } from '../../core/model/diff-tree';
  import type { Change } from '../../core/model/review';
  import { renderSides } from '../../core/view/sides';
  import { differs, holdsQuiet, hasHighlight } from '../../core/view/highlight';
  import { unseenDifferences } from '../../core/view/hard-to-see';
  import Segmented from '../parts/Segmented.svelte';
  import Editor from './Editor.svelte';
  import { marksOf } from './marks';
  import type { Drawing, Texts } from './monaco/diff-editor';
  import { Revealing, type Reveal } from './revealing.svelte';
  import Secrets from './Secrets.svelte';
  import Unseen from './Unseen.svelte';

  interface Props {
    change: Pick<Change, 'id' | 'tree' | 'action'>;
    /** The change that is likely to be opened next. */
    upcoming?: Pick<Change, 'tree' | 'action'>;
    /** What the two sides are called. */
    titles: [string, string];
    view: 'semantic' | 'raw';
    layout: 'split' | 'unified';
    showNoise: boolean;
    onreveal: Reveal;
  }

  const NARROWEST_SPLIT = 640;

  let {
    change,
    upcoming,
    titles,
    view = $bindable(),
    layout = $bindable(),
    showNoise = $bindable(),
    onreveal,
  }: Props = $props();

  let width = $state(Infinity);
  const id = $derived(change.id);
  const redacted: DiffNode = $derived(change.tree);
  const revealing = $derived(new Revealing(redacted));
  const tree = $derived(revealing.tree);

  /** Starts afresh with each change and view. */
  let folds = $derived({ of: [id, view], opened: new Set<string>(), all: false });
  const sides = $derived(
    renderSides({ tree, action: change.action }, { view, showNoise, folding: folds.all ? undefined : folds }),
  );
  const isCompared = $derived(differs(tree) && sides.before !== '' && sides.after !== '');
  const canSplit = $derived(isCompared && width >= NARROWEST_SPLIT);
  const split = $derived(canSplit && layout === 'split');
  const lightsNoise = $derived(showNoise || view === 'raw');
  const hasFolds = $derived(folds.all || sides.annotations.some(({ hint }) => hint.kind === 'fold'));
  const isPredicted = $derived(sides.annotations.some(({ hint }) => hint.kind === 'predicted'));

  const drawing: Drawing = $derived.by(() => {
    const marks = marksOf(sides.annotations, {
      unfold: (fold) => (folds = { ...folds, opened: new Set([...folds.opened, fold]) }),
      reveal: (trail) => revealing.show(trail, onreveal),
    });
    const keepsScroll = folds.opened.size > 0 || revealing.current !== undefined;
    return { ...textsOf(sides), marks, split, keepsScroll };
  });
  const upcomingTexts = $derived(upcoming && textsOf(renderSides(upcoming, { view, showNoise, folding: {} })));

  /** Monaco draws an empty side as one removed line, unless the sides have a last line in common. */
  function textsOf({ before, after }: Texts): Texts {
    const isOneSided = before === '' || after === '';
    const text = (side: string): string => (isOneSided ? `${side}${side && '\n'}\u00a0` : side);
    return { before: text(before), after: text(after) };
  }
</script>

<section aria-label="Diff" bind:clientWidth={width}>
  {#if sides.before === '' && sides.after === ''}
    <p class="aside muted">There are no values to show.</p>
  {:else}
    <div class="controls">
      <Segmented label="View" options={['semantic', 'raw']} bind:value={view} />
      {#if canSplit}<Segmented label="Layout" options={['split', 'unified']} bind:value={layout} />{/if}
      <span class="spacer"></span>
      {#if view === 'semantic' && holdsQuiet(tree)}
        <label><input type="checkbox" bind:checked={showNoise} /> Light up noise</label>
      {/if}
      {#if hasFolds}
        <button class="button small quiet" onclick={() => (folds = { ...folds, opened: new Set(), all: !folds.all })}>
          {#if folds.all}<FoldVertical size={14} /> Fold context{:else}<UnfoldVertical size={14} /> Unfold all{/if}
        </button>
      {/if}
    </div>
    {#key id}
      <Unseen notes={unseenDifferences(tree, lightsNoise)} />
    {/key}
    <p role="status" class={{ 'aside problem': revealing.problem }}>{revealing.problem}</p>
    {#if differs(tree) && !lightsNoise && !hasHighlight(tree)}
      <p class="aside muted">Nothing lights up: all that differs is set aside, and drawn alike on both sides.</p>
    {/if}
    {#if differs(tree)}
      <div class={['titles eyebrow', { split }]}>
        {#if sides.before}<span>− {titles[0]}</span>{/if}
        {#if sides.after}<span>+ {titles[1]}{isPredicted ? ' (with a prediction)' : ''}</span>{/if}
      </div>
    {/if}
    <Editor {drawing} upcoming={upcomingTexts} />
    {#if revealing.secrets.length > 0}{#key id}<Secrets {revealing} {onreveal} />{/key}{/if}
  {/if}
</section>

<style>
  section {
    border-block: 1px solid var(--border);
  }

  .controls {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: 6px var(--space-4);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .spacer {
    flex: 1;
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-height: var(--target);
    color: var(--text-muted);
    font-size: var(--text-sm);
  }

  .aside {
    padding: 6px var(--space-4);
    font-size: var(--text-sm);
  }

  .problem {
    background: var(--amber-soft);
  }

  .titles {
    display: flex;
    padding-top: 6px;
  }

  .titles span {
    padding-left: 10px;
  }

  .split span {
    flex: 1;
  }
</style>
