import { pathText } from '../../core/base/words';
import { childrenOf, type DiffNode } from '../../core/model/diff-tree';
import type { Change, Review } from '../../core/model/review';
import { matters, noiseRulesOf } from '../../core/view/summary';

const MOST_NAMES = 3;

/** What a change does, or why it does not matter, in a few words for its row. */
export function hintOf(change: Change, rules: Review['rules']): string {
  const { section, action, previousAddress } = change;
  const parts = [
    section !== 'plan' && section,
    (section === 'plan' || action !== 'update') && action,
    previousAddress && `from ${previousAddress}`,
    matters(change) || change.verdict === 'muted' ? whatDiffers(change) : whySetAside(change, rules),
  ];
  return parts.filter(Boolean).join(' · ');
}

function whatDiffers(change: Change): string {
  // In a reopened review, touching `tree` parses it.
  const { action, attributes, verdict, policies } = change;
  if (action === 'replace') {
    const forcing = childrenOf(change.tree).flatMap((node) => (node.key && forcesReplacement(node) ? [node.key] : []));
    return forcing.length > 0 ? `forced by ${listOf(forcing)}` : '';
  }
  // A policy or a list goes by its own name, a tag by its key too.
  const names = attributes
    .filter((attribute) => attribute.verdict === verdict && attribute.path.length > 0)
    .map(({ path }) => path.slice(0, path.length === 2 && typeof path[1] === 'string' && !policies?.length ? 2 : 1));
  return listOf([...new Set(names.map(pathText))]);
}

function forcesReplacement(node: DiffNode): boolean {
  return node.forcesReplacement ?? childrenOf(node).some(forcesReplacement);
}

export function listOf(names: string[], most = MOST_NAMES): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function whySetAside(change: Change, rules: Review['rules']): string {
  return listOf(noiseRulesOf(change).map((rule) => rules[rule]?.title ?? rule));
}
