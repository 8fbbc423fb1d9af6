<!-- @component An address or a name, which breaks between its steps and, only in a long step, between its words. -->
<script lang="ts">
  import { spellLine } from '../../core/view/draw/spell';

  /** What fits a line of a phone's narrowest column. */
  const LONG_STEP = 28;

  let { text }: { text: string } = $props();

  /** An index stays with the word before it. Only a key that is a word of its own may start a line. */
  const parts = $derived(
    spellLine(text)
      .split(/(?<=\.)(?<!\b(?:module|data)\.)|(?=\["[^"]{8})/)
      .flatMap((step) => (step.length > LONG_STEP ? step.split(/(?<=[_/:])(?=[a-z])/i) : [step])),
  );
</script>

{#each parts as part, index (index)}{#if index > 0}<wbr />{/if}{part}{/each}
