import { buildTree, type Judge } from '../diff/build';
import { openStrings } from '../diff/documents';
import { childrenOf, type DiffNode } from '../diff/node';
import { rootSlot, type Slot } from '../diff/slot';
import type { PolicyContext } from '../iam/compare';
import { marksAnything, sameMarks, withUnknowns } from '../json/mask';
import type { Path } from '../json/value';
import type { Action, Attribute, Change, Section } from '../review/types';
import { attributesOf, changeId, differencesOf, verdictOf } from '../review/verdict';
import { readOnlyUnknown } from '../rules/read-only-unknown';
import type { Subject } from '../rules/rule';
import { sensitivityOnly } from '../rules/sensitivity-only';
import type { Schemas } from '../schema/types';
import { isLabel } from '../secrets/names';
import { judgeDocument, mayOpen } from './document';
import { combineAccess, judgePolicy, type PolicyDesk } from './policy';
import { remarksOn } from './remarks';
import { ruleOnAction, ruleOnDifference, ruleOnOrder } from './rulings';

/** What all changes of one input are judged with. */
export interface Bench extends Pick<Subject, 'input' | 'tracer'> {
  schemas: Schemas;
  policyContext: Omit<PolicyContext, 'kind' | 'resourceType'>;
  /** Trees leave out the attributes that do not change. */
  brief: boolean;
  /** Addresses whose change runs an action. */
  triggers: Set<string>;
}

const MARK_RULING = { verdict: 'noise', rule: sensitivityOnly.id } as const;
/** In these, differences have verdicts of their own. In the others the action says all. */
const JUDGED_ACTIONS: Action[] = ['update', 'replace', 'other'];

export function judgeChange(source: Subject['change'], section: Section, action: Action, bench: Bench): Change {
  const { input, tracer } = bench;
  const subject: Subject = { change: source, input, tracer, observed: section === 'drift' || input.kind === 'states' };
  const { tree, policies, remarks } = judgeValues(subject, action, bench);
  exposeUsedEchoes(tree, subject);
  for (const path of source.replacePaths ?? []) markForcing(tree, path);

  const { address, deposed, actions, type, module, previousAddress, importing } = source;
  const { unit } = input;
  const change: Change = {
    id: changeId({ unit, section, address, deposed }),
    section,
    address,
    verdict: 'real',
    attributes: attributesOf(tree),
    causes: [],
    action,
    actions,
    type,
    module,
    floor: { verdict: 'real' },
    tree,
  };
  if (deposed !== undefined) change.deposed = deposed;
  if (unit !== undefined) change.unit = unit;
  if (previousAddress !== undefined) change.previousAddress = previousAddress;
  if (importing) change.imported = importing;
  if (section === 'plan' && bench.triggers.has(address)) change.triggersAction = true;
  // A data source grants nothing: the policy counts on the resource that takes it.
  if (policies.length && source.mode !== 'data') Object.assign(change, { access: combineAccess(policies), policies });

  change.floor = floorOf(change, subject);
  change.verdict = verdictOf(change);
  const sentences = [...remarksOn(source, change, input.kind !== 'stream'), ...remarks];
  if (sentences.length) change.remarks = sentences;
  return change;
}

/** The diff tree of the subject's values, with the policies that differ in it. */
export function judgeValues(
  subject: Subject,
  action: Action,
  bench: Bench,
): { tree: DiffNode } & Pick<PolicyDesk, 'policies' | 'remarks'> {
  const { change } = subject;
  const judge: Judge = {
    markRuling: MARK_RULING,
    // A label such as `name` may tell redaction that the `value` beside it is a secret.
    keeps: (name) => !bench.brief || isLabel(name) || (change.replacePaths?.some(([first]) => first === name) ?? false),
    excuse: (slot) => ruleOnDifference(slot, subject),
    excuseOrder: (slot) => ruleOnOrder(slot, subject),
    open(slot, mode) {
      if (!mayOpen(slot)) return undefined;
      const policy = judgePolicy(slot, desk, mode);
      const opened = policy ? undefined : openStrings(slot);
      return opened ? judgeDocument(slot, opened, subject, judge, mode) : policy;
    },
  };
  const context = { resourceType: change.type, ...bench.policyContext };
  const desk: PolicyDesk = { subject, judge, context, policies: [], remarks: new Set() };
  const tree = buildTree(
    slotOf(subject, action, bench.schemas),
    judge,
    JUDGED_ACTIONS.includes(action) ? 'judged' : 'drawn',
  );
  return { tree, policies: desk.policies, remarks: desk.remarks };
}

function slotOf({ change }: Subject, action: Action, schemas: Schemas): Slot {
  const masks = { beforeMask: change.beforeSensitive, afterMask: change.afterSensitive };
  if (change.unparsed !== undefined)
    return rootSlot({ before: undefined, after: change.unparsed, ...masks }, undefined, true);
  const isOutput = change.mode === 'output';
  // An output may be null. A resource that is null does not exist, or comes without its values.
  const orEmpty = (value: Slot['before']): Slot['before'] => (isOutput ? value : (value ?? {}));
  const exists = { before: !['create', 'read', 'invoke'].includes(action), after: action !== 'delete' };
  const before = exists.before ? orEmpty(change.before) : undefined;
  const after = action === 'forget' ? before : orEmpty(withUnknowns(change.after, change.afterUnknown));
  return rootSlot({ before, after: exists.after ? after : undefined, ...masks }, schemas.of(change), isOutput);
}

function floorOf(change: Change, subject: Subject): Change['floor'] {
  const source = subject.change;
  const isAlwaysReal = source.deferred !== undefined || source.unparsed !== undefined || source.tainted !== undefined;
  if (isAlwaysReal || change.triggersAction) return { verdict: 'real' };
  if (change.action === 'move' || change.action === 'import' || change.action === 'forget')
    return { verdict: 'state-only' };
  if (change.action === 'read') return ruleOnAction(subject, change.attributes) ?? { verdict: 'real' };
  if (change.action !== 'update') return { verdict: 'real' };

  const floor = updateFloor(subject, change.attributes);
  const changesState = source.importing !== undefined || source.previousAddress !== undefined;
  return changesState && floor.verdict !== 'real' ? { verdict: 'state-only' } : floor;
}

function updateFloor(subject: Subject, attributes: Attribute[]): Change['floor'] {
  const { change, input } = subject;
  if (attributes.length) return ruleOnAction(subject, attributes) ?? { verdict: 'noise' };
  // An output's two masks are one flag, set if it was or will be sensitive.
  const isMarkedOutput = change.mode === 'output' && change.afterSensitive === true;
  if (input.kind === 'stream' || (!isMarkedOutput && sameMarks(change.beforeSensitive, change.afterSensitive)))
    return { verdict: 'real' };
  return isMarkedOutput ? { ...MARK_RULING, verdict: 'likely-noise' } : MARK_RULING;
}

/** An update of nothing but noise still sets off whatever uses its unknown values. */
function exposeUsedEchoes(tree: DiffNode, { change, tracer }: Subject): void {
  if (!marksAnything(change.afterUnknown)) return;
  const differences = differencesOf(tree);
  if (differences.some(({ verdict }) => verdict === 'real')) return;
  for (const { node, path } of differences) {
    if (node.rule !== readOnlyUnknown.id || !tracer.isUsed(change, path)) continue;
    node.verdict = 'real';
    delete node.rule;
  }
}

/** Marks the deepest node on the path. A member of a set is named by its value, which is no step. */
function markForcing(tree: DiffNode, path: Path): void {
  let node = tree;
  for (const step of path) {
    const child = childrenOf(node).find(({ key, from, to }) => (key ?? to ?? from) === step);
    if (!child) break;
    node = child;
  }
  if (node !== tree) node.forcesReplacement = true;
}
