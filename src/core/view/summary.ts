/** A Review at a glance: its counts and its findings. */
import { SEVERITIES, type Finding } from '../model/finding';
import type { Change, Review, Source, Verdict } from '../model/review';
import { isGrave, isPartial, matters } from '../review/predicates';
import { counted } from './wording';

export { isGrave, isPartial, matters };

export function countVerdicts(changes: Pick<Change, 'verdict'>[]): Record<Verdict, number> {
  const counts = { real: 0, 'state-only': 0, 'likely-noise': 0, noise: 0, muted: 0 };
  for (const { verdict } of changes) counts[verdict]++;
  return counts;
}

export interface FoldedFinding extends Pick<Finding, 'id' | 'title' | 'severity'> {
  findings: Finding[];
}

/** The gravest first. A fold takes the severity of its gravest member. */
export function foldFindings(findings: Finding[]): FoldedFinding[] {
  const folds = new Map<string, FoldedFinding>();
  for (const finding of findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))) {
    const { id, title, severity } = finding;
    const fold = folds.get(`${id} ${title}`) ?? { id, title, severity, findings: [] };
    fold.findings.push(finding);
    folds.set(`${id} ${title}`, fold);
  }
  return [...folds.values()];
}

/** The rules that set aside all or part of a change. */
export function noiseRulesOf({ floor, attributes }: Pick<Change, 'floor' | 'attributes'>): string[] {
  const rules = new Set<string>();
  // The rule on the change as a whole explains nothing once an attribute is real.
  for (const { verdict, rule } of attributes.some(matters) ? attributes : [floor, ...attributes]) {
    if (rule && (verdict === 'noise' || verdict === 'likely-noise')) rules.add(rule);
  }
  return [...rules];
}

/** In how many changes each rule set something aside, most first. A change may count under several rules. */
export function noiseByRule(review: Pick<Review, 'changes'>): { rule: string; changes: number }[] {
  const counts = new Map<string, number>();
  for (const change of review.changes) {
    for (const rule of noiseRulesOf(change)) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  }
  return [...counts].map(([rule, changes]) => ({ rule, changes })).sort((a, b) => b.changes - a.changes);
}

/** `Terraform: 4 to add, 12 to change, 0 to destroy` */
export function tallyLine({ kind, tool, tally, serials }: Source): string {
  if (kind === 'state') return 'One state';
  if (kind === 'states')
    return `Two states${serials ? ` (serial ${serials.join(' to ')})` : ''}: ${tally.add} added, ${tally.change} changed, ${tally.destroy} removed`;
  const parts = [
    tally.import > 0 && `${tally.import} to import`,
    `${tally.add} to add, ${tally.change} to change, ${tally.destroy} to destroy`,
    tally.forget > 0 && `${tally.forget} to forget`,
    tally.invoke > 0 && `${counted(tally.invoke, 'action')} to invoke`,
  ];
  return `${tool === 'opentofu' ? 'OpenTofu' : 'Terraform'}: ${parts.filter(Boolean).join(', ')}`;
}
