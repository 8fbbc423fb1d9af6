import { oncePer } from '../../../base/collections';
import { marksAnything, maskBelow } from '../../../base/json/mask';
import { equalValues, member, stringAt, type Value } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { tells } from '../../../model/capabilities';
import type { Slot } from '../../diff/slot';
import type { NoiseVerdict, Rule, Subject } from '../rule';
import { declaresByName } from './by-name';
import { declarersOf, type Declarer } from './declarers';
import { factOf, type Mirror } from './mirror';

export const mirroredDrift: Rule = {
  id: 'mirrored-drift',
  title: 'Drift that repeats another resource',
  explanation:
    'Another resource in this state, such as an attachment, a rule or a bucket setting, already declares this value. This resource has only now read it back.',
  assumption: 'Where it is only likely noise, the two resources were matched by their names and values.',
  fix: 'The next apply stores the value. So does terraform apply -refresh-only.',
  covers(slot, subject) {
    if (!subject.observed || slot.document || tells(subject.input).changes !== 'planned') return undefined;
    const attribute = attributeOf(slot);
    const check = attribute && checksOf(subject)(attribute);
    return check?.(slot);
  },
};

/** The resource's attribute, where the slot is that attribute or one of its members. */
function attributeOf(slot: Slot): Slot | undefined {
  if (!slot.parent?.parent) return slot;
  return slot.parent.parent.parent || typeof slot.step !== 'number' ? undefined : slot.parent;
}

type Check = (slot: Slot) => NoiseVerdict | undefined;

const checksOf = oncePer((subject: Subject) => {
  let declarers: Declarer[] | undefined;
  return oncePer((attribute: Slot): Check | undefined => {
    const { change, input, provider } = subject;
    const { name } = attribute;
    // Where the plan undoes the drift, two resources disagree about it.
    const planned = planIndex(input).changeAt(change.address);
    const isUndone =
      planned?.actions.join() === 'update' &&
      !equalValues(factOf(member(planned.before, name)), factOf(member(planned.after, name))) &&
      !marksAnything(maskBelow(planned.afterUnknown, name));
    if (isUndone) return undefined;
    const mirror = provider.mirrorAt?.(change, name);
    const others = (declarers ??= declarersOf(change, input));
    if (others.length === 0) return undefined;
    return mirror ? checkByFacts(attribute, mirror, others) : checkByName(attribute, change.type, others);
  });
});

function membersOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

function checkByFacts(attribute: Slot, mirror: Mirror, declarers: Declarer[]): Check {
  const factsIn = (value: Value | undefined): string[] => membersOf(value).flatMap((each) => mirror.factsOf(each));
  const byResource = declarers.map(({ instance, values }) => mirror.declaredBy(instance.type, values));
  const declared = new Set(byResource.flat());
  const [before, after] = [new Set(factsIn(attribute.before)), new Set(factsIn(attribute.after))];
  if (mirror.holds !== 'members') {
    const isWhole = (facts: string[]): boolean =>
      new Set(facts).size === after.size && facts.every((fact) => after.has(fact));
    const isEqual = mirror.holds === 'count' ? attribute.after === declared.size : byResource.some(isWhole);
    return (slot) => (slot === attribute && isEqual && declared.size > 0 ? 'noise' : undefined);
  }
  return (slot) => {
    const added = factsIn(slot.after).filter((fact) => !before.has(fact));
    const names = new Set(membersOf(slot.after).map((each) => mirror.nameKey && stringAt(each, mirror.nameKey)));
    const isKept = (old: Value): boolean =>
      (mirror.nameKey !== undefined && names.has(stringAt(old, mirror.nameKey))) ||
      mirror.factsOf(old).every((fact) => after.has(fact));
    return added.length > 0 && added.every((fact) => declared.has(fact)) && membersOf(slot.before).every(isKept)
      ? 'noise'
      : undefined;
  };
}

/** Comparing each new member with each resource takes their product. */
const MAX_TRIALS = 10_000;

function checkByName(attribute: Slot, type: string, declarers: Declarer[]): Check | undefined {
  if (membersOf(attribute.after).length * declarers.length > MAX_TRIALS) return undefined;
  const isDeclared = (item: Value): boolean =>
    declarers.some((each) => declaresByName(each, type, attribute.name, item));
  const factsIn = (value: Value | undefined): Set<string> => new Set(membersOf(value).flatMap(factOf));
  const [before, after] = [factsIn(attribute.before), factsIn(attribute.after)];
  return (slot) => {
    const added = membersOf(slot.after).filter((each) => factOf(each).some((fact) => !before.has(fact)));
    const isSingleValue = slot === attribute && !Array.isArray(slot.after);
    const losesNothing = isSingleValue || [...factsIn(slot.before)].every((fact) => after.has(fact));
    return added.length > 0 && losesNothing && added.every(isDeclared) ? 'likely-noise' : undefined;
  };
}
