<!-- @component Warns of secrets in the notes that are about to be shared, or that they could not be checked. -->
<script lang="ts">
  import { listed } from '../../core/base/listed';

  interface Props {
    /** The addresses of the changes whose notes seem to hold a secret. */
    withSecrets: string[];
    hasOwnNotes: boolean;
    hasClearText: boolean;
    isRevision: boolean;
    asWritten: boolean;
  }

  let { withSecrets, hasOwnNotes, hasClearText, isRevision, asWritten = $bindable() }: Props = $props();
</script>

{#if withSecrets.length > 0}
  <div class="callout" data-tone="amber" role="alert">
    <p>
      {withSecrets.length === 1 ? 'The note' : 'The notes'} on {listed(withSecrets)}
      {withSecrets.length === 1 ? 'seems' : 'seem'} to hold a secret.
      {asWritten ? 'Whoever gets this can read it.' : 'The part that was found is masked.'}
    </p>
    <label><input type="checkbox" bind:checked={asWritten} /> Share the notes as written</label>
  </div>
{/if}
{#if hasOwnNotes && (!hasClearText || isRevision)}
  <p class="callout" data-tone="amber" role="note">
    {hasClearText
      ? 'Your notes are checked for the secrets of this plan, but not for those of earlier revisions.'
      : 'Your notes cannot be checked for the plan’s secrets, because its file is not open.'}
    Read them below before you share.
  </p>
{/if}

<style>
  .callout {
    overflow-wrap: anywhere;
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--target);
  }
</style>
