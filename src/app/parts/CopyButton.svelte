<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { copy } from '../clipboard';

  interface Props {
    text: string;
    /** Says what is copied. */
    label: string;
    /** Stands beside the icon. */
    caption?: string;
  }

  let { text, label, caption }: Props = $props();

  let outcome = $state<'Copied' | 'The browser refused to copy'>();

  async function onclick(): Promise<void> {
    outcome = (await copy(text)) ? 'Copied' : 'The browser refused to copy';
    setTimeout(() => (outcome = undefined), 2000);
  }
</script>

<button class={['button small quiet', { icon: !caption }]} aria-label={label} title={label} {onclick}>
  {#if outcome === 'Copied'}<Check size={14} />{:else}<Copy size={14} />{/if}
  {caption}
</button>
<span aria-live="polite" class={{ 'visually-hidden': outcome !== 'The browser refused to copy' }}>{outcome}</span>
