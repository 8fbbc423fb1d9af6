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

  let outcome = $state<string>();

  async function onclick(): Promise<void> {
    outcome = (await copy(text)) ?? 'Copied';
    setTimeout(() => (outcome = undefined), outcome === 'Copied' ? 2000 : 6000);
  }
</script>

<button class={['button small quiet', { icon: !caption }]} aria-label={label} title={label} {onclick}>
  {#if outcome === 'Copied'}<Check size={14} />{:else}<Copy size={14} />{/if}
  {caption}
</button>
<span aria-live="polite" class={{ 'visually-hidden': (outcome ?? 'Copied') === 'Copied' }}>{outcome}</span>
