/**
 * A valid policy as a document node. Policies are the bulk of a large plan's trees, and most are never looked at, so
 * their content is drawn on first use wherever no verdict depends on it.
 */
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { isText, UNKNOWN } from '../../../base/json/placeholder';
import { isMap, listAt, type Value } from '../../../base/json/value';
import { buildTree, placed, swapNode, type Judge, type Mode } from '../../../engine/diff/build';
import { contentSlot, type Slot } from '../../../engine/diff/slot';
import type { ChangeInProgress } from '../../../engine/judge/context';
import { documentNode } from '../../../engine/judge/document';
import type { BranchNode, DiffNode } from '../../../model/diff-tree';
import { partitionOf } from '../partition';
import { alignPolicies } from './align';
import { parsePolicy } from './policy';

/** Nothing for an invalid policy, or where canonical order would make differing policies look alike. */
export function drawPolicy(
  slot: Slot,
  before: string | undefined,
  after: string | undefined,
  current: ChangeInProgress,
): DiffNode | undefined {
  const texts = [before, after].filter((text) => text !== undefined);
  if (!texts.every((text) => parsePolicy(text, partitionOf(current.subject.input)).valid)) return undefined;
  const draw = (): DiffNode => alignedContent(slot, before, after, current);
  if (texts.length === 1 || before === after) return documentNode(slot, 'policy', draw);
  const content = draw();
  return content.status === 'same' && slot.after !== UNKNOWN ? undefined : documentNode(slot, 'policy', content);
}

/** For two policies that are known to be valid and to differ in what they allow. */
export function drawDifferentPolicies(slot: Slot, before: string, after: string, current: ChangeInProgress): DiffNode {
  return documentNode(slot, 'policy', () => {
    const content = alignedContent(slot, before, after, current);
    return content.status === 'same' ? (contentAsWritten(slot, current.judge, 'drawn') ?? content) : content;
  });
}

/** In canonical order, with statements paired by likeness. */
function alignedContent(
  slot: Slot,
  before: string | undefined,
  after: string | undefined,
  { judge, subject }: ChangeInProgress,
): DiffNode {
  const { before: oldPolicy = before, after: newPolicy = after } =
    alignPolicies(before, after, partitionOf(subject.input)) ?? {};
  const draw = (old: Value | undefined, next: Value | undefined): DiffNode =>
    buildTree(contentSlot(slot, old ?? undefined, next ?? undefined), judge, 'drawn');
  if (!isMap(oldPolicy) || !isMap(newPolicy)) return draw(oldPolicy, newPolicy);

  const content = draw({ ...oldPolicy, Statement: [] }, { ...newPolicy, Statement: [] }) as BranchNode;
  const statements = content.children.find(({ key }) => key === 'Statement') as BranchNode;
  const [old, next] = [listAt(oldPolicy, 'Statement'), listAt(newPolicy, 'Statement')];
  let [from, to] = [0, 0];
  statements.children = old.map((statement, index) =>
    placed(
      draw(statement, next[index]),
      statement === null ? undefined : from++,
      next[index] === null ? undefined : to++,
    ),
  );
  if (statements.children.some(({ status }) => status !== 'same')) content.status = statements.status = 'changed';
  return content;
}

/** Equal policies are drawn as they came, so that showing the noise shows what moved. */
export function sketchEqualPolicies(slot: Slot, judge: Judge): DiffNode {
  return documentNode(
    slot,
    'policy',
    () => contentAsWritten(slot, judge, 'sketched') ?? swapNode(contentSlot(slot, slot.before, slot.after), judge),
  );
}

/** As plain JSON; or as text, where parsing fails or would hide the difference. */
export function drawAsJson(slot: Slot, judge: Judge): DiffNode {
  const content = contentAsWritten(slot, judge, 'drawn');
  return content?.status === 'changed' ? documentNode(slot, 'json', content) : swapNode(slot, judge);
}

function contentAsWritten(slot: Slot, judge: Judge, mode: Mode): DiffNode | undefined {
  const [old, next] = [slot.before, slot.after].map((text) => (isText(text) ? parseEmbeddedJson(text) : undefined));
  if (!old || !next || old.repeatsKey || next.repeatsKey) return undefined;
  return buildTree(contentSlot(slot, old.value, next.value), judge, mode);
}
