<!-- @component One change: what to know before reading its diff, the diff, and the explanations after it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Path } from '../../core/base/json/value';
  import type { ChangeSource } from '../../core/engine/inspect-source';
  import type { ChangeDetail } from '../../core/view/detail';
  import CopyButton from '../parts/CopyButton.svelte';
  import type { UnfoldAction } from '../permissions/types';
  import ChangeStatus from './ChangeStatus.svelte';
  import Context from './Context.svelte';
  import DiffView from './DiffView.svelte';
  import Explanations from './Explanations.svelte';
  import Pane from './Pane.svelte';
  import type { Reveal } from './revealing.svelte';

  interface Props {
    /** Keep it in `$state.raw`, and keep this component mounted from one change to the next. */
    detail: ChangeDetail;
    /** The change that is likely to be opened next. */
    upcoming?: ChangeDetail['change'];
    /** The change's `-target` flags. An output has none. */
    target: string;
    view: 'semantic' | 'raw';
    layout: 'split' | 'unified';
    showNoise: boolean;
    viewed: boolean;
    /** The field for the reader's note. */
    note: Snippet;
    onselect: (id: string) => void;
    onviewed: (viewed: boolean) => void;
    onnote: () => void;
    onmute: (path: Path) => void;
    onreveal: Reveal;
    onsource: () => Promise<ChangeSource | undefined>;
    onunfold: UnfoldAction;
    /** Stands above the diff. */
    children: Snippet;
  }

  let {
    detail,
    upcoming,
    target,
    view = $bindable(),
    layout = $bindable(),
    showNoise = $bindable(),
    viewed,
    note,
    onselect,
    onviewed,
    onnote,
    onmute,
    onreveal,
    onsource,
    onunfold,
    children,
  }: Props = $props();

  const change = $derived(detail.change);
  const id = $derived(change.id);
  const titles: [string, string] = $derived.by(() => {
    if (change.section === 'drift') return ['In the stored state', 'Live'];
    return detail.stateNames ?? ['Before', 'After'];
  });
</script>

<Pane {id} address={change.address}>
  {#snippet besideAddress()}
    {#if target}<CopyButton text={target} label="Copy the -target flag" caption="-target" />{/if}
  {/snippet}
  {#snippet belowAddress()}
    {#key id}<ChangeStatus {change} {viewed} {onviewed} {onnote} />{@render note()}{/key}
  {/snippet}
  {@render children()}
  {#key id}<Context {detail} {onselect} {onunfold} />{/key}
  <DiffView {change} {upcoming} {titles} bind:view bind:layout bind:showNoise {onreveal} />
  {#if change.source}
    {const location = $derived(change.source)}
    {#await import('./SourceView.svelte') then { default: SourceView }}
      {#key change}<SourceView {location} {onsource} />{/key}
    {/await}
  {/if}
  {#key id}<Explanations {detail} {onselect} {onmute} />{/key}
</Pane>
