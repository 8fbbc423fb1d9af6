import { SvelteSet } from 'svelte/reactivity';

/** What the sender chose for one review. It outlives the dialog, lest a held-back change slip into the next link. */
export class ShareChoices {
  readonly include = $state({
    noise: true,
    notes: true,
    unchangedAttributes: false,
    replaceAccounts: false,
    openChange: true,
  });
  readonly without = new SvelteSet<string>();
}
