import type { JudgedUnit } from '../analysis';
import { traceInput } from '../causes/tracer';
import type { Catalogue } from '../../providers/aws/iam/catalogue';
import { stringAt } from '../../base/json/value';
import type { Input, InputChange } from '../../model/input';
import type { Change, Section } from '../../model/review';
import { changeId } from '../../model/verdict';
import type { Schemas } from '../schema/types';
import { actionOf } from './action';
import { judgeChange, type Bench } from './change';
import { fateOf } from './drift-fate';
import { markRenames } from './renames';

export interface Setup {
  schemas: Schemas;
  catalogue?: Catalogue;
  brief?: boolean;
}

export function benchFor(input: Input, { schemas, catalogue, brief = false }: Setup): Bench {
  const triggers = new Set(input.changes.flatMap(({ triggeredBy }) => triggeredBy ?? []));
  return {
    input,
    tracer: traceInput(input),
    schemas,
    brief,
    triggers,
    policyContext: { catalogue, partition: partitionOf(input) },
  };
}

/** Judges every change of one input, and links them to each other. */
export function judgeUnit(input: Input, setup: Setup): JudgedUnit {
  const bench = benchFor(input, setup);
  const { tracer } = bench;
  const judgeAll = (sources: InputChange[], section: Section): [InputChange, Change][] =>
    sources.flatMap((source): [InputChange, Change][] => {
      const action = actionOf(source);
      return action ? [[source, judgeChange(source, section, action, bench)]] : [];
    });
  const [planned, drifted, outputs] = [
    judgeAll(input.changes, 'plan'),
    judgeAll(input.drift, 'drift'),
    judgeAll(input.outputs, 'output'),
  ];

  for (const [source, change] of [...planned, ...outputs]) {
    const traced = tracer.causeOf(source);
    if (traced)
      Object.assign(change, { causes: [...new Set(traced.roots.map(({ address }) => address))], cause: traced.cause });
    const references = tracer.referencesOf(source, differingNames(change));
    if (references.length) change.references = references;
  }
  const plannedById = new Map(planned.map((pair) => [pair[1].id, pair]));
  for (const pair of drifted) {
    const [, drift] = pair;
    if (drift.verdict === 'real')
      drift.fate = fateOf(pair, plannedById.get(changeId({ ...drift, section: 'plan' })), bench);
  }
  if (input.kind !== 'states') markRenames(planned);

  const changes = new Map([...planned, ...drifted, ...outputs]);
  keepIdsApart(changes.values());
  return { input, tracer, changes };
}

function differingNames({ tree }: Change): string[] {
  if (tree.kind !== 'map' || tree.status === 'removed') return [];
  return tree.children.filter(({ status }) => status !== 'same').map(({ key = '' }) => key);
}

/** One action can be invoked twice, and a deferred change can share its address with a planned one. */
function keepIdsApart(changes: Iterable<Change>): void {
  const seen = new Map<string, number>();
  for (const change of changes) {
    const count = (seen.get(change.id) ?? 0) + 1;
    seen.set(change.id, count);
    if (count > 1) change.id += ` (${count})`;
  }
}

/** A bare account id in a policy belongs to the plan's own partition. */
function partitionOf(input: Input): string | undefined {
  for (const { before, provider } of input.changes) {
    const partition = provider === 'aws' ? /^arn:(aws[\w-]*):/.exec(stringAt(before, 'arn') ?? '')?.[1] : undefined;
    if (partition) return partition;
  }
  return undefined;
}
