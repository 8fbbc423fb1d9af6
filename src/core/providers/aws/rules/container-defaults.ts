import { member, type Value } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import { againstUnset, hasDistinct, unchangedValue } from '../../../engine/rules/fields';
import type { Rule, Subject } from '../../../engine/rules/rule';

const DOCUMENTS = /^(container_definitions|(container|ecs|node)_properties)$/;
const USER_KEYS = /(options|dockerLabels|driverOpts|labels)\./;
const DEFAULTS: [RegExp, Value][] = [
  [/^cpu$/, 0],
  [/(^|containers\.)essential$/, true],
  [/portMappings\.protocol$/, 'tcp'],
  [/portMappings\.hostPort$/, 0],
  [/healthCheck\.interval$/, 30],
  [/healthCheck\.retries$/, 3],
  [/healthCheck\.timeout$/, 5],
];

function isInContainer(slot: Slot, { change }: Subject): boolean {
  const { document } = slot;
  return change.provider === 'aws' && !!document && !document.freeForm && DOCUMENTS.test(document.name);
}

/** With its own network interface, a task publishes each port under the same number. */
function isImpliedHostPort(slot: Slot, { change }: Subject): boolean {
  if (slot.name !== 'hostPort' || unchangedValue(change, 'network_mode') !== 'awsvpc') return false;
  const port = member(slot.parent?.after, 'containerPort');
  return (slot.before || port) === (slot.after || port) && unchangedValue(slot.parent, 'containerPort') !== undefined;
}

export const containerDefaults: Rule = {
  id: 'container-defaults',
  title: "Container definition with AWS's defaults filled in",
  explanation:
    'AWS fills in defaults and empty lists in a container document, and sorts its containers, variables and secrets by their names, which are unique here.',
  assumption: 'The defaults are those of the ECS API.',
  fix: 'Write the defaults out and sort the variables by name, or upgrade the provider, which then compares the documents itself.',
  covers(slot, subject) {
    if (!isInContainer(slot, subject) || typeof slot.step !== 'string') return undefined;
    const [field, value] = [fieldOf(slot), againstUnset(slot)];
    if (USER_KEYS.test(field)) return undefined;
    const isUnset = (slot.before == null && slot.after == null) || (Array.isArray(value) && value.length === 0);
    const isDefault = DEFAULTS.some(([pattern, fallback]) => value === fallback && pattern.test(field));
    return isUnset || isDefault || isImpliedHostPort(slot, subject) ? 'noise' : undefined;
  },
  ignoresOrder(slot, subject) {
    const isSorted = isInContainer(slot, subject) && /^(|containers|environment|secrets)$/.test(slot.name);
    return isSorted && hasDistinct(slot, 'name') ? 'noise' : undefined;
  },
};
