<!-- @component Why applying probably does not cure this change, and the rules that would mute it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ChangeDetail } from '../../core/view/detail';
  import { muteRulesText } from '../../core/view/mute-rules';
  import Code from '../parts/Code.svelte';
  import Section from '../parts/Section.svelte';

  let { perpetual, children }: { perpetual: NonNullable<ChangeDetail['perpetual']>; children: Snippet } = $props();
</script>

<Section title="May be a perpetual diff">
  <p>{perpetual.sentence} It stays real until you mute it, which also mutes later edits there.</p>
  {@render children()}
  <details>
    <summary>As a rule for <code>.plansift.json</code></summary>
    <Code code={muteRulesText(perpetual.rules)} />
  </details>
</Section>
