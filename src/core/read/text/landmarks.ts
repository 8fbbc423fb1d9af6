/** The lines that Terraform and OpenTofu print around the blocks of a plan. */
import type { Tally } from '../tally';

const LANDMARKS = {
  drift: /^Note: Objects have changed outside of/,
  afterDrift: /^Unless you have made equivalent changes to your configuration/,
  legend: /^(?:(?:Terraform|OpenTofu) used the selected providers to generate|An execution plan has been generated)/,
  actions: /^(?:Terraform|OpenTofu) will perform the following actions/,
  partialActions: /^(?:Terraform|OpenTofu) planned the following actions, but then/,
  summary: /^Plan: \d+ to \w+(?:, \d+ to \w+){2,9}\.(?![^\s<])/,
  noChanges: /^(?:No changes\. (?:Your infra|Infrastructure is|No objects)|This plan does nothing\.)/,
  refreshOnly: /^This is a refresh-only plan/,
  outputs: /^Changes to Outputs:\s*$/,
  outputsOnly: /^You can apply this plan to save these new output values/,
  deferrals: /^Note: This is a partial plan/,
  failure: /^Planning failed\. /,
  closing: /^(?:Saved the plan to|This plan was saved to|Note: You didn't (?:use the -out|specify an "-out"))/,
  question: /^Do you (?:really )?want to (?:perform these actions|destroy all)/,
  applied: /^(?:Apply|Destroy) complete! Resources: /,
  compactWarnings: /^Warnings:$/,
  version: /^(?:Terraform|OpenTofu) v\d[\w.-]{2,30}$/,
};

export type Landmark = keyof typeof LANDMARKS;

const ENTRIES = Object.entries(LANDMARKS) as [Landmark, RegExp][];
const ANY_LANDMARK = new RegExp(`^(?:${ENTRIES.map(([, pattern]) => pattern.source).join('|')})`);

/** The source of a pattern that finds them anywhere in a line. Two are too short to tell Terraform by. */
export const LANDMARK_WORDS = ENTRIES.filter(([landmark]) => landmark !== 'compactWarnings' && landmark !== 'version')
  .map(([, { source }]) => source.slice(1))
  .join('|');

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
