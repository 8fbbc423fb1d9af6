import { marksAnything } from './base/json/mask';
import type { LoadTable } from './base/tables';
import { compareAccess } from './engine/access';
import { judgeGrants } from './engine/access/resource-grants';
import type { Analysis } from './engine/analysis';
import { findingsOf } from './engine/findings';
import { findingOfAlert } from './engine/findings/alerts';
import { uncertaintiesOf } from './engine/findings/uncertainties';
import { listedResources } from './engine/inspect';
import type { JudgeSetup } from './engine/judge/context';
import { sourceOf } from './engine/judge/tally';
import { judgeUnit, type JudgedUnit } from './engine/judge/unit';
import { schemaAdvice } from './engine/schema/advice';
import { completeInput, type CompletedInput } from './engine/saved-plan';
import { collectSecrets, type CollectedSecrets } from './engine/secrets/collect';
import { redactReview } from './engine/secrets/redact/review';
import { setUp } from './engine/setup';
import { DOMAINS } from './model/access';
import { tells } from './model/capabilities';
import type { Input, SchemaFile } from './model/input';
import type { Change, Notice, Review, RuleText } from './model/review';
import { PROVIDERS } from './providers';

export interface AnalyzeOptions {
  unreadable?: Analysis['unreadable'];
  /** Leaves the unchanged attributes out of the trees, for a report that would not show them. Such a Review is not kept. */
  brief?: boolean;
  /** Only a strict gate reads them, so a review that is not kept can do without. */
  asksUncertainties?: boolean;
  schemaFiles?: SchemaFile[];
  onProgress?: (stage: string) => void;
}

/** Inputs → computed values → diff trees and verdicts → identities and findings → redaction → Review. */
export async function analyze(read: Input[], loadTable: LoadTable, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { unreadable = [], brief, asksUncertainties = true, onProgress } = options;
  onProgress?.('Loading provider schemas');
  const setup = await setUp(read, PROVIDERS, loadTable, options.schemaFiles);
  const completed = await Promise.all(read.map((input) => completeInput(input, setup.schemas, loadTable)));
  const secrets = collectSecrets(
    completed.map(({ input }) => input),
    setup.schemas,
    PROVIDERS.part('secrets'),
  );
  const inputs = await computeValues(completed, setup, secrets);

  onProgress?.('Judging changes');
  const units = inputs.map((input) => judgeUnit(input, { ...setup, brief }));
  const changes = units.flatMap((unit) => [...unit.changes.values()]);

  onProgress?.('Comparing access');
  for (const unit of units) judgeGrants(unit, PROVIDERS.part('grants'));
  const access = units.map((unit) => compareAccess(unit, PROVIDERS.part('access').all.flat()));
  const identities = access.flatMap((each) => each.identities);
  const checks = [...PROVIDERS.findingChecks, () => access.flatMap((each) => each.alerts).map(findingOfAlert)];
  const review: Review = {
    format: 1,
    notices: [...noticesOf(inputs, unreadable), ...schemaAdvice(units, setup.schemas)],
    changes,
    identities,
    findings: findingsOf(checks, units, identities),
    ...(asksUncertainties && { uncertainties: uncertaintiesOf(PROVIDERS.uncertaintyChecks, units, identities) }),
    domains: [...DOMAINS],
    sources: inputs.map(sourceOf),
    rules: rulesNamedIn(changes),
    ...resourcesOfLoneState(units),
  };

  onProgress?.('Hiding secrets');
  return { review: redactReview(review, secrets), unreadable, units, setup, secrets };
}

async function computeValues(
  completed: CompletedInput[],
  setup: JudgeSetup,
  secrets: CollectedSecrets,
): Promise<Input[]> {
  const inputs = completed.map(({ input }) => input);
  const hasUnknowns = ({ changes, outputs }: Input): boolean =>
    changes.concat(outputs).some(({ afterUnknown }) => marksAnything(afterUnknown));
  if (!completed.some(({ input, sources }) => sources && hasUnknowns(input))) return inputs;
  const { withComputedValues } = await import('./engine/computed');
  return completed.map(({ input, sources }) => {
    if (!sources) return input;
    const computed = withComputedValues(input, sources, { ...setup, secrets: PROVIDERS.part('secrets') }, secrets);
    secrets.addComputed(computed);
    return computed;
  });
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
  const rules = PROVIDERS.rules.filter(({ id }) => named.has(id));
  return Object.fromEntries(
    rules.map(({ id, title, explanation, assumption, fix }) => [id, { title, explanation, assumption, fix }]),
  );
}

function resourcesOfLoneState([unit]: JudgedUnit[]): Pick<Review, 'resources'> {
  if (!unit || tells(unit.input).changes !== 'none') return {};
  return { resources: [...listedResources(unit.input)].map(([address, { type }]) => ({ address, type })) };
}
