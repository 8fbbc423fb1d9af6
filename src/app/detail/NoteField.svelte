<!-- @component The reader's note on one change. It keeps no draft, so another tab's edit shows at once. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { answerTo } from '../state/answer.svelte';

  interface Props {
    text: string;
    /** It is to take the keyboard. */
    isWanted: boolean;
    /** Whether the page has storage. */
    isKept: boolean;
    holdsSecret: (text: string) => Promise<boolean | undefined>;
    onfocus: () => void;
    oninput: (text: string) => void;
  }

  let { text, isWanted, isKept, holdsSecret, onfocus, oninput }: Props = $props();

  let field = $state<HTMLTextAreaElement>();
  let wasOpened = $state(false);
  const secret = answerTo(() => (text ? holdsSecret(text) : undefined));

  $effect(() => {
    if (isWanted) void tick().then(() => field?.focus());
  });
</script>

{#if text || isWanted || wasOpened}
  <textarea
    bind:this={field}
    class="field"
    aria-label="Your note on this change"
    placeholder="Your note on this change"
    rows="2"
    value={text}
    onfocus={() => ((wasOpened = true), onfocus())}
    oninput={({ currentTarget }) => oninput(currentTarget.value)}
    onkeydown={({ key }) => key === 'Escape' && field?.blur()}></textarea>
  {#if secret.value}
    <p role="alert">
      This note seems to hold a secret. {isKept ? 'This browser saves it as written, so remove it.' : 'Remove it.'}
    </p>
  {/if}
  {#if !isKept}<p>This file does not keep your notes. To keep them, make a new one with “Share”.</p>{/if}
{/if}

<style>
  textarea {
    max-height: 30cqh;
    margin-top: var(--space-1);
    resize: vertical;
    field-sizing: content;
  }

  p {
    color: var(--amber);
    font-size: var(--text-sm);
  }
</style>
