import { pathText } from '../../core/base/words';
import { childrenOf, type DiffNode } from '../../core/model/diff-tree';
import type { Change, Review } from '../../core/model/review';
import { widens, type Danger } from '../../core/view/danger';
import { headlineParts } from '../../core/view/headline';
import { matters, noiseRulesOf } from '../../core/view/summary';
import { verdictLabel } from '../../core/view/wording';
import type { Facet, ListQuery } from './types';

type Test = (change: Change) => boolean;

/** As Terraform counts them: by the actions themselves, so a replacement that only forgets the old object destroys nothing. */
const TALLIES: Record<Extract<Facet, { kind: 'tally' }>['value'], Test> = {
  add: ({ actions }) => actions.includes('create'),
  change: ({ actions }) => actions.includes('update'),
  destroy: ({ actions }) => actions.includes('delete'),
  import: ({ imported }) => imported !== undefined,
  forget: ({ actions }) => actions.includes('forget'),
  invoke: ({ action }) => action === 'invoke',
};

/** Terraform counts neither lookups nor what is put off. Only its remark tells the latter, also in a saved review. */
function isTallied({ section, address, module, remarks }: Change): boolean {
  const isLookup = /^(data|ephemeral)\./.test(address.slice(module ? module.length + 1 : 0));
  return section === 'plan' && !isLookup && !remarks?.includes('It is put off to a later plan.');
}

/** Terraform's own words for the actions that we name otherwise. */
const SYNONYMS: Partial<Record<Change['action'], string>> = { create: 'add', delete: 'destroy', replace: 'destroy' };

function termsOf(text: string): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean);
}

/** For what has nothing to search but its address. */
export function addressFilter(text: string): (item: { address: string }) => boolean {
  const terms = termsOf(text);
  return ({ address }) => terms.every((term) => address.toLowerCase().includes(term));
}

/** The changes that pass every facet and hold every word of the text. */
export function filterChanges(
  changes: Change[],
  { text, facets, annotations }: ListQuery,
  review: Review,
  danger: Danger,
): Change[] {
  const own = { viewed: new Set(annotations?.viewed), notes: new Map(annotations?.notes) };
  const hasTerm = (change: Change, term: string): boolean =>
    searchText(change).includes(term) ||
    accessWords(danger.accessOf(change)).includes(term) ||
    (own.notes.get(change.id)?.toLowerCase().includes(term) ?? false);
  const tests = facets.map((facet) => facetTest(facet, review, own));
  const terms = termsOf(text);
  return changes.filter(
    (change) => tests.every((test) => test(change)) && terms.every((term) => hasTerm(change, term)),
  );
}

function facetTest(facet: Facet, review: Review, own: { viewed: Set<string>; notes: Map<string, string> }): Test {
  const among = (ids: string[]): Test => {
    const wanted = new Set(ids);
    return ({ id }) => wanted.has(id);
  };
  switch (facet.kind) {
    case 'verdict':
      return ({ verdict }) => verdict === facet.value;
    case 'tally':
      return (change) => TALLIES[facet.value](change) && isTallied(change);
    case 'revision':
      if (facet.value === 'new or different') return ({ revised }) => revised !== undefined;
      return ({ revised }) => (revised ?? 'unchanged') === facet.value;
    case 'unit':
      return ({ unit }) => unit === facet.value;
    case 'headline': {
      const part = headlineParts(review).find(({ counts }) => counts?.name === facet.value);
      return among(part?.counts?.changes?.map(({ id }) => id) ?? []);
    }
    case 'rule':
      return (change) => noiseRulesOf(change).some((rule) => (review.rules[rule]?.title ?? rule) === facet.value);
    case 'annotation':
      if (facet.value === 'with notes') return ({ id }) => own.notes.has(id);
      return (change) => matters(change) && !own.viewed.has(change.id);
    case 'changes':
      return among(facet.ids);
  }
}

/** What is mixed is wider too, in part. */
function accessWords(access: Change['access']): string {
  return widens(access) ? `${access} wider widens` : (access ?? '');
}

const searchTexts = new WeakMap<Change, string>();

function searchText(change: Change): string {
  let text = searchTexts.get(change);
  if (text === undefined) {
    const { address, previousAddress, deposed, unit, section, action, verdict, access, attributes } = change;
    const words = [address, previousAddress, deposed, unit, action, SYNONYMS[action], verdictLabel(verdict), access];
    if (section !== 'plan') words.push(section);
    for (const { path } of attributes) words.push(pathText(path), path.join('.'));
    collectWords(change.tree, words);
    text = words.join('\n').toLowerCase();
    searchTexts.set(change, text);
  }
  return text;
}

/** Every value, but only the names that differ: nearly every resource has a `tags` that stays as it is. */
function collectWords(node: DiffNode, words: (string | undefined)[]): void {
  if (node.status !== 'same') words.push(node.key);
  if (node.kind === 'value' && node.value !== null) {
    words.push(typeof node.value === 'object' ? node.value.exact : String(node.value));
  }
  for (const child of childrenOf(node)) collectWords(child, words);
}
