/** What needs the clear text behind a Review: revealing one secret, and browsing one state. */
import { oncePer, remember } from '../base/collections';
import { tells } from '../model/capabilities';
import { childrenOf, type DiffNode, type Trail } from '../model/diff-tree';
import type { Input, InputChange } from '../model/input';
import type { Analysis } from './analysis';
import { judgeValues } from './judge/change';
import { contextFor, subjectOf } from './judge/context';
import { redactTree } from './secrets/redact/review';

export function nodeAt(tree: DiffNode | undefined, trail: Trail): DiffNode | undefined {
  return trail.reduce((node, index) => node && childrenOf(node)[index], tree);
}

/** The clear node behind a masked one. */
export function reveal({ units }: Analysis, changeId: string, trail: Trail): DiffNode | undefined {
  const change = units.flatMap(({ changes }) => [...changes.values()]).find(({ id }) => id === changeId);
  return nodeAt(change?.tree, trail);
}

/** The resources and outputs of one state, each as a change that changes nothing, by the address that lists it. */
export const listedResources = oncePer((input: Input): Map<string, InputChange> => {
  const listing = new Map<string, InputChange>();
  for (const { values, sensitive, ...instance } of input.state) {
    const label =
      instance.deposed === undefined ? instance.address : `${instance.address} (deposed ${instance.deposed})`;
    const masks = { afterUnknown: undefined, beforeSensitive: sensitive, afterSensitive: sensitive };
    listing.set(label, { ...instance, actions: ['no-op'], before: values, after: values, ...masks });
  }
  for (const output of input.outputs) listing.set(`output.${output.address}`, { ...output, type: 'output' });
  return listing;
});

const contextOf = oncePer(({ units: [unit], setup }: Analysis) => unit && contextFor(unit.input, setup));

export function inspectResource(
  analysis: Analysis,
  address: string,
): { redacted: DiffNode; clear: DiffNode } | undefined {
  const context = contextOf(analysis);
  const change = context && tells(context.input).changes === 'none' && listedResources(context.input).get(address);
  if (!change) return undefined;
  const { tree } = judgeValues(subjectOf(change, true, context), 'import', context);
  return { redacted: redactTree(tree, analysis.secrets), clear: tree };
}

const searchTextsOf = oncePer<Analysis, Map<string, string>>(() => new Map());

/** Addresses whose name or values hold every word. Only redacted values are searched, so a secret cannot be guessed. */
export function searchResources(analysis: Analysis, query: string): string[] {
  const addresses = analysis.review.resources?.map(({ address }) => address) ?? [];
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const valuesOf = (address: string): string =>
    remember(searchTextsOf(analysis), address, () =>
      wordsIn(inspectResource(analysis, address)?.redacted).toLowerCase(),
    );
  return addresses.filter((address) =>
    words.every((word) => address.toLowerCase().includes(word) || valuesOf(address).includes(word)),
  );
}

function wordsIn(node: DiffNode | undefined): string {
  if (!node) return '';
  if (node.kind !== 'value') return `${node.key ?? ''} ${childrenOf(node).map(wordsIn).join(' ')}`;
  if (node.value === null) return '';
  return `${node.key ?? ''} ${typeof node.value === 'object' ? node.value.exact : String(node.value)}`;
}
