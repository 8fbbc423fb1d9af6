<script lang="ts">
  import type { Identity } from '../../core/model/access';
  import { spellLine } from '../../core/view/draw/spell';
  import Capped from '../parts/Capped.svelte';

  let { policies }: { policies: Identity['byArn'] } = $props();
</script>

{#if policies?.length}
  <div>
    <p class="muted">The text of these policies is not in the input:</p>
    <Capped items={policies} first={5}>
      {#snippet item({ arn, status })}
        <p>
          <span
            class="badge"
            data-tone={{ attached: 'wider', detached: 'narrower', kept: 'grey', unknown: 'grey' }[status]}
          >
            {status === 'unknown' ? 'may be detached' : status}
          </span>
          <code>{spellLine(arn)}</code>
        </p>
      {/snippet}
    </Capped>
  </div>
{/if}
