/** Where a review's changes lie, what accounts for its noise, and how to be rid of that. */
import { remember } from '../base/collections';
import { SEVERITIES, type Finding } from '../model/finding';
import type { Change, Review, Verdict } from '../model/review';
import { dangerOf, isDestructive, widens } from './danger';
import { changeById } from './link';
import { noiseRulesOf } from './summary';
import { withoutKeys } from './wording';

/** Some changes, under the name that a filter for them has. */
export interface Slice {
  label: string;
  ids: string[];
}

export interface ModuleSlice {
  label: string;
  total: number;
  ids: Partial<Record<Verdict, string[]>>;
  /** The worst that happens in it. Without a severity it is no finding. */
  danger?: { title: string; severity?: Finding['severity'] };
}

export interface SourceFix extends Slice {
  text: string;
  code?: string;
  /** How many of `ids` this fix alone takes out of the plan. The others get shorter. */
  removes: number;
}

export interface OverviewData {
  modules: ModuleSlice[];
  rules: Slice[];
  causes: Slice[];
  fixes: SourceFix[];
}

export function overviewOf(review: Review): OverviewData {
  const modules = new Map<string, ModuleSlice>();
  const rules = new Map<string, Slice>();
  const causes = new Map<string, Slice>();
  const fixes = new Map<string, SourceFix>();
  const dangerIn = worstOf(review);
  for (const change of review.changes) {
    const { id, verdict } = change;
    const label = moduleLabel(change);
    const module = remember(modules, label, (): ModuleSlice => ({ label, total: 0, ids: {} }));
    module.total++;
    const danger = dangerIn(change);
    if (danger && rank(danger) < rank(module.danger)) module.danger = danger;
    (module.ids[verdict] ??= []).push(id);

    const ruleIds = noiseRulesOf(change).filter((rule) => Object.hasOwn(review.rules, rule));
    const texts = ruleIds.map((rule) => review.rules[rule] as Review['rules'][string]);
    for (const { title } of texts) remember(rules, title, () => ({ label: title, ids: [] })).ids.push(id);

    const isNoise = verdict === 'noise' || verdict === 'likely-noise';
    const rootIds = isNoise ? (change.cause?.rootIds ?? []) : [];
    const roots = rootIds.flatMap((rootId) => changeById(review.changes, rootId) ?? []);
    for (const root of roots)
      remember(causes, root.id, () => ({ label: inUnit(root, root.address), ids: [] })).ids.push(id);

    // Advice in the user's own addresses beats a rule's general advice.
    const advice = isNoise ? change.cause?.fixes[0] : undefined;
    const own = advice
      ? [{ ...advice, label: `Set off by ${change.causes[0] ?? 'another change'}` }]
      : texts.map(({ title, fix }) => ({ label: title, text: fix }));
    for (const each of own.filter(({ text }) => text)) {
      const key = advice ? inUnit(change, each.text) : each.label;
      const fix = remember(fixes, key, () => ({ ...each, ids: [], removes: 0 }));
      fix.ids.push(id);
      if (isNoise && own.length === 1) fix.removes++;
    }
  }
  const bySize = (a: Slice, b: Slice): number => b.ids.length - a.ids.length;
  const realIn = ({ ids }: ModuleSlice): number => ids.real?.length ?? 0;
  return {
    modules: [...modules.values()].sort(
      (a, b) => rank(a.danger) - rank(b.danger) || realIn(b) - realIn(a) || b.total - a.total,
    ),
    rules: [...rules.values()].sort(bySize),
    causes: [...causes.values()].sort(bySize),
    fixes: [...fixes.values()].sort((a, b) => b.removes - a.removes || bySize(a, b)),
  };
}

const DESTROYS = { title: 'Destroys or replaces' };
const WIDENS = { title: 'Widens access' };
const BY_DANGER = ['critical', 'high', DESTROYS, WIDENS, 'medium', undefined];

function rank(danger: ModuleSlice['danger']): number {
  return BY_DANGER.indexOf(danger?.severity ?? danger);
}

function worstOf(review: Review): (change: Change) => ModuleSlice['danger'] {
  const { accessOf } = dangerOf(review);
  const gravest = new Map<string, ModuleSlice['danger']>();
  for (const level of SEVERITIES.filter((each) => each !== 'advice')) {
    for (const { severity, title, changeIds } of review.findings) {
      if (severity === level) for (const id of changeIds) remember(gravest, id, () => ({ title, severity }));
    }
  }
  return (change) => {
    const isReal = change.verdict === 'real' && change.section !== 'output';
    const destroys = isReal && change.section === 'plan' && isDestructive(change);
    const own = destroys ? DESTROYS : isReal && widens(accessOf(change)) ? WIDENS : undefined;
    const finding = gravest.get(change.id);
    return rank(finding) < rank(own) ? finding : own;
  };
}

function inUnit({ unit }: Change, text: string): string {
  return unit === undefined ? text : `${unit}: ${text}`;
}

/** The instances of one module call count as one module. */
function moduleLabel(change: Change): string {
  return inUnit(change, withoutKeys(change.module) || 'Root module');
}
