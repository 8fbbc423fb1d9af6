/** What needs the clear text behind a Review: revealing one secret, and browsing one state. */
import type { Analysis } from './analysis';
import { childrenOf, type DiffNode, type Trail } from '../model/diff-tree';
import { judgeValues, type Bench } from './judge/change';
import { benchFor } from './judge/unit';
import type { Input, InputChange } from '../model/input';
import { redactTree } from './secrets/gate';

export function nodeAt(tree: DiffNode | undefined, trail: Trail): DiffNode | undefined {
  return trail.reduce((node, index) => node && childrenOf(node)[index], tree);
}

/** The clear node behind a masked one. */
export function reveal({ units }: Analysis, changeId: string, trail: Trail): DiffNode | undefined {
  const change = units.flatMap(({ changes }) => [...changes.values()]).find(({ id }) => id === changeId);
  return nodeAt(change?.tree, trail);
}

const listings = new WeakMap<Input, Map<string, InputChange>>();

/** The resources and outputs of one state, each as a change that changes nothing, by the address that lists it. */
export function listedResources(input: Input): Map<string, InputChange> {
  let listing = listings.get(input);
  if (listing) return listing;
  listing = new Map();
  for (const { values, sensitive, ...instance } of input.state) {
    const label =
      instance.deposed === undefined ? instance.address : `${instance.address} (deposed ${instance.deposed})`;
    const masks = { afterUnknown: undefined, beforeSensitive: sensitive, afterSensitive: sensitive };
    listing.set(label, { ...instance, actions: ['no-op'], before: values, after: values, ...masks });
  }
  for (const output of input.outputs) listing.set(`output.${output.address}`, { ...output, type: 'output' });
  listings.set(input, listing);
  return listing;
}

const benches = new WeakMap<Analysis, Bench>();

export function inspectResource(
  analysis: Analysis,
  address: string,
): { redacted: DiffNode; clear: DiffNode } | undefined {
  const input = analysis.units[0]?.input;
  const change = input?.kind === 'state' ? listedResources(input).get(address) : undefined;
  if (!input || !change) return undefined;
  const bench = benches.get(analysis) ?? benchFor(input, { schemas: analysis.schemas });
  benches.set(analysis, bench);
  const { tree } = judgeValues({ change, input, tracer: bench.tracer, observed: true }, 'import', bench);
  return { redacted: redactTree(tree, analysis.secrets), clear: tree };
}

const searchTexts = new WeakMap<Analysis, Map<string, string>>();

/** Addresses whose name or values hold every word. Only redacted values are searched, so a secret cannot be guessed. */
export function searchResources(analysis: Analysis, query: string): string[] {
  const addresses = analysis.review.resources?.map(({ address }) => address) ?? [];
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const texts = searchTexts.get(analysis) ?? new Map<string, string>();
  searchTexts.set(analysis, texts);
  const valuesOf = (address: string): string => {
    const text = texts.get(address) ?? wordsIn(inspectResource(analysis, address)?.redacted).toLowerCase();
    texts.set(address, text);
    return text;
  };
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
