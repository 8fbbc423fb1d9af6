<!-- @component Something to paste into a configuration. -->
<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  let { code }: { code: string } = $props();
</script>

<div class="code">
  <pre class="code-block">{code}</pre>
  <span><CopyButton text={code} label="Copy the code" /></span>
</div>

<style>
  .code {
    position: relative;
    margin-top: var(--space-1);
  }

  pre {
    padding-right: 40px;
  }

  span {
    position: absolute;
    top: 5px;
    right: 5px;
  }
</style>
