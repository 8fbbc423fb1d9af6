/** Finds the managed resources that point at another, with the values that the last apply stored for them. */
import { append, oncePer } from '../../../base/collections';
import { isText } from '../../../base/json/placeholder';
import { isMap, member, stringAt, type Value } from '../../../base/json/value';
import { declarationOf } from '../../../config/module-instance';
import { isChange, planIndex, type PlanIndex } from '../../../config/plan-index';
import { blockAddress } from '../../../model/address';
import type { Input, InputChange, Instance } from '../../../model/input';

export interface Declarer {
  instance: Instance;
  values: Value;
}

const IDENTIFIERS = ['id', 'arn', 'name', 'url', 'self_link'];

/** By each string that a resource has at its top level, or in a list there. */
const resourcesByText = oncePer((input: Input) => {
  const drifted = new Map(input.drift.map((change) => [change.address, change]));
  const byText = new Map<string, Declarer[]>();
  for (const instance of planIndex(input).entries) {
    const drift = drifted.get(instance.address);
    // The refreshed values of a resource that drifted hold what was done by hand.
    const values = drift ? drift.before : isChange(instance) ? instance.before : instance.values;
    if (instance.mode !== 'managed' || !isMap(values) || drift?.after === null) continue;
    const declarer = { instance, values };
    for (const text of new Set(Object.values(values).flat().filter(isText))) append(byText, text, declarer);
  }
  return byText;
});

export function declarersOf(owner: InputChange, input: Input): Declarer[] {
  const index = planIndex(input);
  const providerKeyOf = (instance: Instance): string | undefined => {
    const key = declarationOf(index.instancesOf(instance))?.providerKey;
    return key !== undefined && input.configuration?.providers.has(key) ? key : undefined;
  };
  const agree = (a: unknown, b: unknown): boolean => !a || !b || a === b;
  const found = new Set<Declarer>();
  for (const identifier of IDENTIFIERS) {
    const text = stringAt(owner.after, identifier);
    const holders = (text && resourcesByText(input).get(text)) || [];
    // A name can stand for two resources in two accounts or regions. Only a recorded dependency then says which.
    const isShared = holders.some(
      ({ instance, values }) =>
        instance.type === owner.type && instance.address !== owner.address && member(values, identifier) === text,
    );
    for (const holder of holders) {
      const { instance, values } = holder;
      if (instance.type === owner.type || instance.provider !== owner.provider || !pointsAt(values, text)) continue;
      if (!agree(providerKeyOf(instance), providerKeyOf(owner))) continue;
      if (!agree(member(values, 'region'), member(owner.after, 'region'))) continue;
      if (!isShared || isOnlyTiedTo(instance, owner, index)) found.add(holder);
    }
  }
  return [...found];
}

/** A resource's own name, as an inline policy has one, points at nothing. */
function pointsAt(values: Value, text: string | undefined): boolean {
  return Object.entries(isMap(values) ? values : {}).some(
    ([name, value]) => name !== 'name' && name !== 'id' && [value].flat().includes(text ?? ''),
  );
}

function isOnlyTiedTo(instance: Instance, owner: InputChange, index: PlanIndex): boolean {
  const isNeighbour = instance.module === owner.module && (owner.index === undefined || instance.index === owner.index);
  return isNeighbour && (index.recordedDependencies(instance)?.includes(blockAddress(owner)) ?? false);
}
