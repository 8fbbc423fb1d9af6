/** Judges what the "computed values" stage filled in, and says what it rests on or what stopped it. */
import { groupBy } from '../../base/collections';
import { parseEmbeddedJson } from '../../base/json/embedded';
import { readable, UNKNOWN } from '../../base/json/placeholder';
import { listed } from '../../base/listed';
import { pathText } from '../../base/words';
import type { PolicyChange } from '../../model/access';
import {
  knownPartsAt,
  needlesslyForcedBy,
  ONLY_ONCE_CREATED,
  WHOLE_OUTPUT,
  type ComputedAttribute,
} from '../../model/computed';
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import type { InputChange } from '../../model/input';
import { MERGED_COPIES } from '../../model/merged-tags';
import type { Attribute, Change } from '../../model/review';
import { differencesOf } from '../../model/verdict';
import { buildTree, swapNode, type Judge, type Mode } from '../diff/build';
import { pathOf, type Slot } from '../diff/slot';
import { assumedSame, computedSame } from '../rules/computed';

/** A value that came out the same is still a difference of the plan's, so it gets a verdict and a rule. */
export function ruleOnComputed(tree: DiffNode, { computed, mode }: InputChange): void {
  for (const [name, { lookups, obstacle }] of computed?.attributes ?? []) {
    const node = mode === 'output' ? tree : childrenOf(tree).find(({ key }) => key === name);
    if (!node) continue;
    const assumed = lookups.length > 0 ? ({ verdict: 'likely-noise', rule: assumedSame.id } as const) : undefined;
    if (node.status === 'same' && obstacle === undefined) {
      Object.assign(node, assumed ?? { verdict: 'noise', rule: computedSame.id });
      if (node !== tree) tree.status = 'changed';
    } else if (assumed) {
      for (const each of differencesOf(node)) if (each.verdict === 'noise') Object.assign(each.node, assumed);
    }
  }
}

export function noteAssumptions(policies: PolicyChange[], { computed, mode }: InputChange): void {
  for (const policy of policies) {
    const lookups = computed?.attributes.get(mode === 'output' ? WHOLE_OUTPUT : String(policy.path[0]))?.lookups;
    if (lookups?.length && policy.access !== 'undecided') policy.predicted = true;
  }
}

/** The node for an unknown string of which some parts are known. */
export function knownPartsNode(slot: Slot, change: InputChange, judge: Judge, mode: Mode): DiffNode | undefined {
  const parts = slot.after === UNKNOWN && !slot.document ? knownPartsAt(change, pathOf(slot)) : undefined;
  if (typeof parts !== 'string' || parts.replaceAll(UNKNOWN, '') === '') return undefined;
  const isDocument = typeof slot.before === 'string' && parseEmbeddedJson(slot.before) && parseEmbeddedJson(parts);
  const partly = { ...slot, after: isDocument ? parts : readable(parts) };
  const node = isDocument || slot.before === undefined ? buildTree(partly, judge, 'sketched') : swapNode(partly, judge);
  return mode === 'judged' ? Object.assign(node, { verdict: 'real' }) : node;
}

export function remarksOnComputed({ computed }: InputChange, { action, attributes }: Change): string[] {
  const isWorthSaying = ([name, { followsArguments, obstacle, lookups }]: [string, ComputedAttribute]): boolean => {
    if (
      followsArguments ||
      MERGED_COPIES.get(name)?.every((source) => obstacle === undefined || computed?.attributes.get(source)?.obstacle)
    )
      return false;
    // A new resource's cause already names the other new ones, and a rule explains a value that is just the same.
    if (obstacle !== undefined) return action !== 'create' || !obstacle.endsWith(ONLY_ONCE_CREATED);
    const isOwn = ({ path, verdict }: Attribute): boolean =>
      verdict === 'real' && (name === WHOLE_OUTPUT || path[0] === name);
    return lookups.length > 0 || action === 'create' || attributes.some(isOwn);
  };
  const entries = [...(computed?.attributes ?? [])].filter(isWorthSaying);
  return [...groupBy(entries, ([, attribute]) => outcomeOf(attribute))].map(([outcome, group]) => {
    const names = group.map(([name]) => (name === WHOLE_OUTPUT ? 'The value' : asCode(name)));
    return `${listed(names)} ${outcome.replace(/^is/, names.length > 1 ? 'are' : 'is')}.`;
  });
}

/** An attribute such as `name` would otherwise read as a word of the sentence. */
export function asCode(name: string): string {
  return `\`${pathText([name])}\``;
}

function outcomeOf({ obstacle, lookups }: ComputedAttribute): string {
  if (obstacle !== undefined) return `cannot be computed: ${obstacle}`;
  const assumed = `, assuming that ${listed(lookups)} ${lookups.length > 1 ? 'answer' : 'answers'} as last time`;
  return `is computed from the source${lookups.length > 0 ? assumed : ''}`;
}

export function needlessReplacement(source: InputChange, change: Change): string | undefined {
  const names = needlesslyForcedBy(source, change);
  if (!names) return undefined;
  const isAssumed = names.some((name) => source.computed?.attributes.get(name)?.lookups.length);
  const [subject, many] = [listed(names.map(asCode)), names.length > 1];
  return (
    `The replacement is ${isAssumed ? 'likely ' : ''}needless: ${subject} ${many ? 'come' : 'comes'} out the same, ` +
    `but ${many ? 'are' : 'is'} unknown while Terraform plans, so it replaces the resource anyway. To avoid that, ` +
    `stop the read from being put off, or first apply the change behind it with -target and plan again.`
  );
}
