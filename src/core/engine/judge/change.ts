import { marksAnything, unlessBlank, withUnknowns } from '../../base/json/mask';
import type { Path } from '../../base/json/value';
import { combineAccess } from '../../model/access';
import { tells } from '../../model/capabilities';
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import type { Action, Change, Section } from '../../model/review';
import { attributesOf, changeId, differencesOf, verdictOf } from '../../model/verdict';

import { buildTree, type Judge } from '../diff/build';
import { openStrings } from '../diff/documents';
import { rootSlot, type Slot } from '../diff/slot';
import { readOnlyUnknown } from '../rules/read-only-unknown';
import type { Subject } from '../rules/rule';
import type { Schemas } from '../schema/types';
import { isLabel } from '../secrets/names';
import { knownPartsNode, noteAssumptions, ruleOnComputed } from './computed';
import { subjectOf, type ChangeInProgress, type JudgeContext } from './context';
import { judgeDocument, mayOpen } from './document';
import { leastVerdictOf } from './least-verdict';
import { remarksOn } from './remarks';
import { MARK_RULING } from './rulings';

/** In these, differences have verdicts of their own. In the others the action says all. */
const JUDGED_ACTIONS: Action[] = ['update', 'replace', 'other'];

export function judgeChange(
  source: Subject['change'],
  section: Section,
  action: Action,
  context: JudgeContext,
): Change {
  const { input } = context;
  const subject = subjectOf(source, section === 'drift' || tells(input).changes === 'observed', context);
  const { tree, policies, remarks } = judgeValues(subject, action, context);
  if (JUDGED_ACTIONS.includes(action)) ruleOnComputed(tree, source);
  noteAssumptions(policies, source);
  keepUsedUnknownsReal(tree, subject);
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
  if (section === 'plan' && context.triggers.has(address)) change.triggersAction = true;
  // A data source grants nothing: the policy counts on the resource that takes it.
  if (policies.length && source.mode !== 'data') Object.assign(change, { access: combineAccess(policies), policies });

  change.floor = leastVerdictOf(change, subject, context.rules);
  change.verdict = verdictOf(change);
  const sentences = [...remarksOn(source, change, tells(input).values !== 'none'), ...remarks];
  if (sentences.length) change.remarks = sentences;
  return change;
}

/** The diff tree of the subject's values, with the policies that differ in it. */
export function judgeValues(
  subject: Subject,
  action: Action,
  context: JudgeContext,
): { tree: DiffNode } & Pick<ChangeInProgress, 'policies' | 'remarks'> {
  const { change } = subject;
  const judge: Judge = {
    markRuling: MARK_RULING,
    // A label such as `name` may tell redaction that the `value` beside it is a secret.
    keeps: (name) =>
      !context.brief ||
      isLabel(name) ||
      change.computed?.attributes.has(name) ||
      (change.replacePaths?.some(([first]) => first === name) ?? false),
    ruleOnDifference: (slot) => context.rules.covers(slot, subject),
    ruleOnOrder: (slot) => context.rules.ignoresOrder(slot, subject),
    open(slot, mode) {
      if (!mayOpen(slot)) return undefined;
      for (const judgePolicy of context.policyJudges) {
        const policy = judgePolicy(slot, current, mode);
        if (policy) return policy;
      }
      const opened = openStrings(slot);
      return opened
        ? judgeDocument(slot, opened, current, context.rules, mode)
        : knownPartsNode(slot, change, judge, mode);
    },
  };
  const current: ChangeInProgress = { subject, judge, tables: context.tables, policies: [], remarks: new Set() };
  const tree = buildTree(
    slotOf(subject, action, context.schemas),
    judge,
    JUDGED_ACTIONS.includes(action) ? 'judged' : 'drawn',
  );
  return { tree, policies: current.policies, remarks: current.remarks };
}

function slotOf({ change }: Subject, action: Action, schemas: Schemas): Slot {
  const masks = { beforeMask: unlessBlank(change.beforeSensitive), afterMask: unlessBlank(change.afterSensitive) };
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
function keepUsedUnknownsReal(tree: DiffNode, { change, tracer }: Subject): void {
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
