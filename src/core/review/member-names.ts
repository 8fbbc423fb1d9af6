/** What tells one member of a list from the others, since its position may differ from plan to plan. */
import { childrenOf, type DiffNode, type Trail, type ValueNode } from '../model/diff-tree';

/** The best first. */
const NAMING_KEYS = ['name', 'Name', 'key', 'Key', 'Sid', 'id', 'title', 'role', 'from_port', 'to_port'];
const ALSO_NAMING = /^(?:namespace|protocol)$|_(?:name|key)$/;

export function isNamingKey(key: string | undefined): boolean {
  return NAMING_KEYS.includes(key ?? '');
}

/** The member's plain values that are the same before and after. */
export function steadyValuesOf(member: DiffNode): (ValueNode & { key: string })[] {
  if (member.kind !== 'map') return [];
  return member.children.filter(
    (child): child is ValueNode & { key: string } =>
      child.kind === 'value' &&
      child.key !== undefined &&
      child.status === (member.status === 'changed' ? 'same' : member.status) &&
      typeof child.value !== 'object' &&
      child.value !== '' &&
      !child.masked,
  );
}

/** The values that name a member, the best first. One without a name is known by all its steady values. */
export function namesOf(list: DiffNode, member: DiffNode): (ValueNode & { key: string })[] {
  const isSingleBlock = childrenOf(list).length === 1;
  // The name in there is the resource's own.
  if (isSingleBlock && list.key === 'metadata') return [];
  const values = steadyValuesOf(member);
  const named = [
    ...NAMING_KEYS.flatMap((name) => values.filter(({ key }) => key === name)),
    ...values.filter(({ key }) => ALSO_NAMING.test(key)),
  ];
  return named.length > 0 || isSingleBlock ? named : values;
}

/** One step from a tree's root towards a node. `list` is set where `node` is a member of one. */
export interface Step {
  name: string | number;
  node: DiffNode;
  list?: DiffNode;
}

/** The steps of a difference's path, each with its node. */
export function stepsTo(tree: DiffNode, trail: Trail): Step[] {
  const steps: Step[] = [];
  let parent = tree;
  for (const index of trail) {
    const node = childrenOf(parent)[index] as DiffNode;
    const name = node.key ?? node.to ?? node.from;
    if (name !== undefined) steps.push({ name, node, list: parent.kind === 'list' ? parent : undefined });
    parent = node;
  }
  return steps;
}
