import { pathText } from '../../core/base/words';
import { childrenOf, type DiffNode } from '../../core/model/diff-tree';
import type { Change } from '../../core/model/review';
import type { Danger } from '../../core/view/danger';
import { verdictLabel } from '../../core/view/wording';
import type { Facet, ListQuery } from './types';

type Test = (change: Change) => boolean;

const TALLIES: Record<Extract<Facet, { kind: 'tally' }>['value'], Test> = {
  add: ({ action }) => action === 'create' || action === 'replace',
  change: ({ action }) => action === 'update',
  destroy: ({ action }) => action === 'delete' || action === 'replace',
  import: ({ imported }) => imported !== undefined,
  forget: ({ actions }) => actions.includes('forget'),
  invoke: ({ action }) => action === 'invoke',
};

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
  { text, facets }: Pick<ListQuery, 'text' | 'facets'>,
  danger: Danger,
): Change[] {
  const tests = [...facets.map(facetTest), ...termsOf(text).map((term) => termTest(term, danger))];
  return changes.filter((change) => tests.every((test) => test(change)));
}

function facetTest(facet: Facet): Test {
  switch (facet.kind) {
    case 'verdict':
      return ({ verdict }) => verdict === facet.value;
    case 'tally':
      return (change) => change.section === 'plan' && TALLIES[facet.value](change);
    case 'revision':
      return ({ revised }) => (revised ?? 'unchanged') === facet.value;
    case 'unit':
      return ({ unit }) => unit === facet.value;
    case 'changes': {
      const ids = new Set(facet.ids);
      return ({ id }) => ids.has(id);
    }
  }
}

function termTest(term: string, { accessOf }: Danger): Test {
  return (change) => searchText(change).includes(term) || (accessOf(change) ?? '').includes(term);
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
