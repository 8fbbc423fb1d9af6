import { flatMapped } from '../../base/collections';
import type { LoadedTables } from '../../base/tables';
import type { PolicyChange } from '../../model/access';
import type { ByResourceType } from '../../model/by-resource-type';
import type { DiffNode } from '../../model/diff-tree';
import type { Input, InputChange } from '../../model/input';
import { traceInput } from '../causes/tracer';
import type { DataSourceKnowledge, Tracer } from '../causes/types';
import type { Judge, Mode } from '../diff/build';
import type { Slot } from '../diff/slot';
import type { NoiseKnowledge, Subject } from '../rules/rule';
import type { Schemas } from '../schema/types';
import type { Rulings } from './rulings';

/** What the analysis supplies for judging any input. */
export interface JudgeSetup {
  schemas: Schemas;
  tables: LoadedTables<Input>;
  rules: Rulings;
  noise: ByResourceType<NoiseKnowledge>;
  dataSources: ByResourceType<DataSourceKnowledge>;
  policyJudges: PolicyJudge[];
  /** Trees leave out the attributes that do not change. */
  brief?: boolean;
}

/** What all changes of one input are judged with. */
export interface JudgeContext extends JudgeSetup {
  input: Input;
  tracer: Tracer;
  /** Addresses whose change runs an action. */
  triggers: Set<string>;
}

/** One change while its tree is built, with what is found on the way. */
export interface ChangeInProgress {
  subject: Subject;
  judge: Judge;
  tables: LoadedTables<Input>;
  /** The policies that differ. */
  policies: PolicyChange[];
  remarks: Set<string>;
}

/** Gives the node for a string that holds one of a provider's policies, or for an unknown one that it can predict. */
export type PolicyJudge = (slot: Slot, current: ChangeInProgress, mode: Mode) => DiffNode | undefined;

export function contextFor(input: Input, setup: JudgeSetup): JudgeContext {
  const triggers = new Set(flatMapped(input.changes, ({ triggeredBy }) => triggeredBy ?? []));
  return { ...setup, input, tracer: traceInput(input, setup.dataSources), triggers };
}

export function subjectOf(change: InputChange, observed: boolean, { input, tracer, noise }: JudgeContext): Subject {
  return { change, input, tracer, observed, provider: noise.of(change.type) ?? {} };
}
