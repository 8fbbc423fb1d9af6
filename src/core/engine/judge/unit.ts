import type { LoadedTables } from '../../base/tables';
import { planIndex } from '../../config/plan-index';
import { tells } from '../../model/capabilities';
import type { Input, InputChange } from '../../model/input';
import { locationOf } from '../../model/location';
import type { Change, Section } from '../../model/review';
import { changeId } from '../../model/verdict';
import type { Tracer } from '../causes/types';
import { actionOf } from './action';
import { judgeChange } from './change';
import { contextFor, type JudgeSetup } from './context';
import { fateOf } from './drift-fate';
import { markRenames } from './renames';

/** One Input with its verdicts, before redaction. */
export interface JudgedUnit {
  input: Input;
  tracer: Tracer;
  tables: LoadedTables<Input>;
  /** No-ops are not in it. */
  changes: Map<InputChange, Change>;
}

/** Judges every change of one input, and links them to each other. */
export function judgeUnit(input: Input, setup: JudgeSetup): JudgedUnit {
  const context = contextFor(input, setup);
  const { tracer } = context;
  const judgeAll = (sources: InputChange[], section: Section): [InputChange, Change][] => {
    const judged: [InputChange, Change][] = [];
    for (const source of sources) {
      const action = actionOf(source);
      if (action) judged.push([source, judgeChange(source, section, action, context)]);
    }
    return judged;
  };
  const [planned, drifted, outputs] = [
    judgeAll(input.changes, 'plan'),
    judgeAll(input.drift, 'drift'),
    judgeAll(input.outputs, 'output'),
  ];

  for (const [source, change] of [...planned, ...outputs]) {
    const traced = tracer.causeOf(source);
    if (traced)
      Object.assign(change, { causes: [...new Set(traced.roots.map(({ address }) => address))], cause: traced.cause });
    // Only a comparison with another revision reads them.
    const references = setup.brief ? [] : tracer.referencesOf(source, differingNames(change));
    if (references.length) change.references = references;
  }
  const plannedById = new Map(planned.map((pair) => [pair[1].id, pair]));
  for (const pair of drifted) {
    const [, drift] = pair;
    if (drift.verdict === 'real')
      drift.fate = fateOf(pair, plannedById.get(changeId({ ...drift, section: 'plan' })), context);
  }
  if (tells(input).changes !== 'observed') markRenames(planned);

  const changes = new Map([...planned, ...drifted, ...outputs]);
  if (input.saved) addSources(changes, input);
  keepIdsApart(changes.values());
  return { input, tracer, tables: setup.tables, changes };
}

function addSources(changes: JudgedUnit['changes'], input: Input): void {
  for (const [instance, change] of changes) {
    const range = planIndex(input).blockOf(instance)?.range;
    if (range) change.source = locationOf(range);
  }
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
