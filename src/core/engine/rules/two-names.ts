import { append, groupBy, oncePer, remember } from '../../base/collections';
import { isText } from '../../base/json/placeholder';
import { member } from '../../base/json/value';
import { planIndex } from '../../config/plan-index';
import type { Input, StateResource } from '../../model/input';
import { isFreeText, textsOf } from './fields';
import type { Names, Rule, Subject } from './rule';

interface Named extends Names {
  resource: StateResource;
}

/** Keeps the time linear where many resources share a name, which then names none of them. */
const MAX_NAMESAKES = 50;
const IDENTIFIERS = ['id', 'self_link', 'number', 'slug', 'login', 'node_id'];

function ownNames({ type, values }: StateResource): Names {
  const kind = /([a-z]+)(?:_v\d)?$/.exec(type)?.[1] ?? type;
  // Beside an id that the user chose, `name` is only for display.
  const chosen = member(values, `${kind}_id`) ?? member(values, 'name');
  const names = [chosen, ...IDENTIFIERS.map((key) => member(values, key))];
  // An ARN that goes on past the name is one revision of it.
  const arn = member(values, 'arn');
  const isWhole = isText(arn) && names.some((name) => isText(name) && arn.endsWith(name));
  return { kind, names: isWhole ? [...names, arn] : names };
}

/** Keeps documents and scripts out of the search. */
const MAX_NAME_LENGTH = 300;

const indexesOf = oncePer<Input, Map<string, Map<string, Named[]>>>(() => new Map());
const stateByType = oncePer(({ state }: Input) => [...groupBy(state, ({ type }) => type).values()]);

/** The objects of the subject's provider whose kind the field names, by each of their names. */
function objectsFor(field: string, { input, change, provider }: Subject): Map<string, Named[]> {
  const family = (type: string): string => type.slice(0, type.indexOf('_'));
  const namesOf = (resource: StateResource): Names => provider.namesOf?.(resource) ?? ownNames(resource);
  const isMeant = ({ kind }: Names): boolean => field.split('_').some((word) => word === kind || word === `${kind}s`);
  return remember(indexesOf(input), `${family(change.type)} ${field}`, () => {
    const byName = new Map<string, Named[]>();
    const meant = stateByType(input).filter(
      ([first]) => family(first.type) === family(change.type) && isMeant(namesOf(first)),
    );
    for (const resource of meant.flat()) {
      const planned = planIndex(input).changeAt(resource.address);
      const { kind, names } = namesOf(resource);
      const later = planned ? namesOf({ ...resource, values: planned.after }).names : names;
      // Only the names that it keeps can stand for each other.
      const kept = planned?.actions.includes('delete') ? [] : names.filter((name) => later.includes(name));
      const named = { kind, names: kept, resource };
      for (const name of new Set(names)) if (isText(name) && name) append(byName, name, named);
    }
    return byName;
  });
}

/** `field` has to say what kind of object is meant, and neither name may be another such object's. */
function areTied(first: string, second: string, field: string, subject: Subject): boolean {
  const bearers = [first, second].map((name) => objectsFor(field, subject).get(name) ?? []);
  if (bearers.some(({ length }) => length === 0 || length > MAX_NAMESAKES)) return false;
  const objects = bearers.flat();
  const hasBoth = ({ names }: Named): boolean => names.includes(first) && names.includes(second);
  const others = objects.filter(({ resource }) => resource.address !== subject.change.address);
  return others.some(hasBoth) && others.every((each) => hasBoth(each) || isAlias(each, others));
}

/** Whether it only adds a name to an object that is listed too. */
function isAlias({ resource, names }: Named, others: Named[]): boolean {
  const differsInType = (other: Named): boolean => other.resource.type !== resource.type;
  return others.some((other) => differsInType(other) && other.names.some((name) => name && names.includes(name)));
}

export const twoNames: Rule = {
  id: 'two-names',
  title: 'Two names for the same object',
  explanation:
    "Another resource or data source in the plan has both values, such as a project's number and its id, or a team's id and its slug.",
  assumption: 'The argument takes either name, and both lead to that object.',
  fix: 'Refer to the attribute that the provider stores, which is the old value here.',
  covers(slot, subject) {
    const texts = textsOf(slot);
    if (!texts || texts[0].length > MAX_NAME_LENGTH || texts[0].startsWith('{') || isFreeText(slot)) return undefined;
    if (areTied(...texts, slot.name, subject)) return 'likely-noise';
    // In a path such as `projects/NAME/topics/a`, the step before a name tells its kind.
    const [before = [], after = []] = texts.map((text) => text.split('/'));
    const isSameStep = (step: string, at: number): boolean =>
      step === after[at] || areTied(step, after[at] ?? '', before[at - 1] ?? '', subject);
    return before.length > 1 && before.length === after.length && before.every(isSameStep) ? 'likely-noise' : undefined;
  },
};
