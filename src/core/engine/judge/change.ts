import { buildTree, type Judge } from '../diff/build';
import { openStrings } from '../diff/documents';
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import { rootSlot, type Slot } from '../diff/slot';
import type { PolicyContext } from '../../providers/aws/iam/compare';
import { marksAnything, withUnknowns } from '../../base/json/mask';
import type { Path } from '../../base/json/value';
import type { Action, Change, Section } from '../../model/review';
import { attributesOf, changeId, differencesOf, verdictOf } from '../../model/verdict';
import { readOnlyUnknown } from '../rules/read-only-unknown';
import type { Subject } from '../rules/rule';
import type { Schemas } from '../schema/types';
import { isLabel } from '../secrets/names';
import { judgeDocument, mayOpen } from './document';
import { floorOf } from './floor';
import { combineAccess, judgePolicy, type PolicyDesk } from './policy';
import { remarksOn } from './remarks';
import { MARK_RULING, ruleOnDifference, ruleOnOrder } from './rulings';

/** What all changes of one input are judged with. */
export interface Bench extends Pick<Subject, 'input' | 'tracer'> {
  schemas: Schemas;
  policyContext: Omit<PolicyContext, 'kind' | 'resourceType'>;
  /** Trees leave out the attributes that do not change. */
  brief: boolean;
  /** Addresses whose change runs an action. */
  triggers: Set<string>;
}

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
