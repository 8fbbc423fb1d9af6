<!-- @component Feeds the panel that stands in place of the list and the diff. -->
<script lang="ts">
  import type { Facet } from '../../worker/list/types';
  import Identities from '../panels/Identities.svelte';
  import Migration from '../panels/Migration.svelte';
  import Overview from '../panels/Overview.svelte';
  import Blank from '../parts/Blank.svelte';
  import { answerTo } from '../state/answer.svelte';
  import type { OpenReview } from '../state/open-review.svelte';

  interface Props {
    review: OpenReview;
    view: string;
    /** The positions of the only identities to show. */
    among: number[] | undefined;
    onselect: (id: string) => void;
    onfilter: (facet: Facet) => void;
    onpick: () => void;
  }

  let { review, view, among = $bindable(), onselect, onfilter, onpick }: Props = $props();

  const hasFile = $derived(review.summary.hasClearText);
  const overview = answerTo(() => (view === 'overview' ? review.watch('overview') : undefined));
  const identities = answerTo(() => (view === 'identities' ? review.watch('identities') : undefined));
  const roles = answerTo(() => (view === 'migration' && hasFile ? review.watch('migrationCandidates') : undefined));
</script>

<div class="panel">
  {#if view === 'overview' && overview.value}
    <Overview
      overview={overview.value}
      onfilter={({ label, ids }) => onfilter({ kind: 'changes', value: label, ids: $state.snapshot(ids) })}
    />
  {:else if view === 'identities' && identities.value}
    <Identities
      identities={identities.value.filter((_, index) => among?.includes(index) ?? true)}
      findings={review.summary.findings}
      onshowall={among && (() => (among = undefined))}
      {onselect}
      onunfold={review.unfoldAction}
    />
  {:else if view === 'migration' && !hasFile}
    <Blank title="A migration needs the file again">
      <p class="muted">It is written from the whole plan or state, which a saved or shared review does not hold.</p>
      <button class="button primary" onclick={onpick}>Choose the file again</button>
    </Blank>
  {:else if view === 'migration' && roles.value}
    <Migration candidates={roles.value} onwrite={(options) => review.worker.call('writeMigration', options)} />
  {/if}
</div>

<style>
  .panel {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  :global(.compact) .panel {
    flex: 1 0 auto;
  }
</style>
