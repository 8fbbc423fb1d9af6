<script lang="ts" generics="T extends string">
  let { label, options, value = $bindable() }: { label: string; options: T[]; value: T } = $props();
</script>

<div class="segmented" role="group" aria-label={label}>
  {#each options as option (option)}
    <button aria-pressed={value === option} onclick={() => (value = option)}>
      {option.charAt(0).toUpperCase() + option.slice(1)}
    </button>
  {/each}
</div>
