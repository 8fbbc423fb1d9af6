/** The lines that Terraform and OpenTofu print around the blocks of a plan. */
import type { Tally } from '../tally';

const LANDMARKS = {
  drift: /^Note: Objects have changed outside of/,
  legend: /^(?:\w+ used the selected providers to generate|An execution plan has been generated)/,
  actions: /^\w+ will perform the following actions/,
  partialActions: /^\w+ planned the following actions, but then/,
  summary: /^Plan: \d+ to \w+(?:, \d+ to \w+){2,9}\.(?: |$)/,
  noChanges: /^(?:No changes\. (?:Your infra|Infrastructure is|No objects)|This plan does nothing\.)/,
  refreshOnly: /^This is a refresh-only plan/,
  outputs: /^Changes to Outputs:$/,
  outputsOnly: /^You can apply this plan to save these new output values/,
  deferrals: /^Note: This is a partial plan/,
  failure: /^Planning failed\. /,
  farewell: /^(?:Saved the plan to|This plan was saved to|Note: You didn't (?:use the -out|specify an "-out"))/,
  question: /^Do you (?:really )?want to (?:perform these actions|destroy all)/,
  applied: /^(?:Apply|Destroy) complete! Resources: /,
  compactWarnings: /^Warnings:$/,
  version: /^(?:Terraform|OpenTofu) v\d[\w.-]{2,30}$/,
};

export type Landmark = keyof typeof LANDMARKS;

const ENTRIES = Object.entries(LANDMARKS) as [Landmark, RegExp][];
const ANY_LANDMARK = new RegExp(`^(?:${ENTRIES.map(([, pattern]) => pattern.source).join('|')})`);

export function landmarkOf(text: string): Landmark | undefined {
  return ANY_LANDMARK.test(text) ? ENTRIES.find(([, pattern]) => pattern.test(text))?.[0] : undefined;
}

const VERBS: Record<string, string> = { added: 'add', changed: 'change', destroyed: 'destroy' };

/** The counts of a `Plan:` or an `Apply complete!` line. */
export function tallyIn(text: string): Tally {
  const counts = text.slice(0, 300).matchAll(/(\d+) (?:to (\w+)|(added|changed|destroyed))/g);
  return new Map(Array.from(counts, ([, count, verb, done = '']) => [verb ?? VERBS[done] ?? done, Number(count)]));
}

export const NOTHING_PLANNED = tallyIn('0 to add, 0 to change, 0 to destroy');
