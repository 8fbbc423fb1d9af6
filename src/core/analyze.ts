import type { Analysis, JudgedUnit } from './engine/analysis';
import { findingsOf } from './engine/findings';
import { loadCatalogue } from './providers/aws/iam/catalogue';
import { identitiesOf } from './providers/aws/iam/identity';
import { listedResources } from './engine/inspect';
import { actionOf } from './engine/judge/action';
import { sourceOf } from './engine/judge/tally';
import { judgeUnit } from './engine/judge/unit';
import type { Input, Instance, SchemaFile } from './model/input';
import type { Change, Notice, Review, RuleText } from './model/review';
import { RULES } from './engine/rules';
import { loadSchemas } from './engine/schema/load';
import { collectSecrets } from './engine/secrets/collect';
import { redactReview } from './engine/secrets/gate';
import type { LoadTable } from './base/tables';

export interface AnalyzeOptions {
  unreadable?: Analysis['unreadable'];
  /** Leaves the unchanged attributes out of the trees, for a report that would not show them. Such a Review is not kept. */
  brief?: boolean;
  schemaFiles?: SchemaFile[];
  onProgress?: (stage: string) => void;
}

/** Inputs → diff trees and verdicts → identities and findings → redaction → Review. */
export async function analyze(inputs: Input[], loadTable: LoadTable, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { unreadable = [], brief, onProgress } = options;
  onProgress?.('Loading provider schemas');
  const providers = new Set(inputs.flatMap(instancesOf).map(({ provider }) => provider));
  const [schemas, catalogue] = await Promise.all([
    loadSchemas(providers, loadTable, options.schemaFiles),
    inputs.some(mayAlterAccess) ? loadCatalogue(loadTable) : undefined,
  ]);

  onProgress?.('Judging changes');
  const units = inputs.map((input) => judgeUnit(input, { schemas, catalogue, brief }));
  const changes = units.flatMap((unit) => [...unit.changes.values()]);

  onProgress?.('Comparing access');
  const identities = units.flatMap((unit) => identitiesOf(unit, catalogue));
  const review: Review = {
    format: 1,
    notices: noticesOf(inputs, unreadable),
    changes,
    identities,
    findings: findingsOf(units, identities, catalogue),
    sources: inputs.map(sourceOf),
    rules: rulesNamedIn(changes),
    ...resourcesOfLoneState(units),
  };

  onProgress?.('Hiding secrets');
  const secrets = collectSecrets(inputs, schemas);
  return { review: redactReview(review, secrets), unreadable, units, schemas, secrets };
}

/** A data source that was read while planning is only in the prior state, and its schema may name a secret. */
function instancesOf(input: Input): Instance[] {
  return [...input.changes, ...input.drift, ...input.state];
}

function mayAlterAccess({ changes, drift, outputs }: Input): boolean {
  const alters = changes.concat(drift).some((change) => change.provider === 'aws' && actionOf(change));
  return (
    alters ||
    outputs.some((output) => actionOf(output) && JSON.stringify(output.after ?? output.before).includes('Statement'))
  );
}

function noticesOf(inputs: Input[], unreadable: Analysis['unreadable']): Notice[] {
  const own = inputs.flatMap(({ notices, unit }) =>
    notices.map((notice) => (unit === undefined ? notice : { ...notice, unit })),
  );
  return [...unreadable.map(({ name, message }) => ({ id: 'unreadable', message, unit: name })), ...own];
}

function rulesNamedIn(changes: Change[]): Record<string, RuleText> {
  const named = new Set<string | undefined>();
  for (const { floor, attributes } of changes) for (const { rule } of [floor, ...attributes]) named.add(rule);
  const rules = RULES.filter(({ id }) => named.has(id));
  return Object.fromEntries(
    rules.map(({ id, title, explanation, assumption, fix }) => [id, { title, explanation, assumption, fix }]),
  );
}

function resourcesOfLoneState([unit]: JudgedUnit[]): Pick<Review, 'resources'> {
  if (unit?.input.kind !== 'state') return {};
  return { resources: [...listedResources(unit.input)].map(([address, { type }]) => ({ address, type })) };
}
