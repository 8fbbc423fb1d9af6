<script lang="ts">
  import type { Finding } from '../../core/model/finding';
  import Code from './Code.svelte';
  import Prose from './Prose.svelte';

  let { finding, titled = false }: { finding: Finding; titled?: boolean } = $props();
</script>

<p>
  {#if titled}<strong>{finding.title} ({finding.severity}).</strong>{/if}
  <Prose text={finding.message} />
</p>
<details>
  <summary>How to fix it</summary>
  <p><Prose text={finding.fix.text} /></p>
  {#if finding.fix.code}<Code code={finding.fix.code} />{/if}
</details>

<style>
  strong {
    font-weight: 600;
  }

  summary {
    width: fit-content;
    margin-block: calc(-1 * var(--slack));
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
</style>
