/** Pools the rules that several resources give one firewall. */
import { remember } from '../../../base/collections';
import { sidesOf, type Fields } from '../pools/fields';
import type { Pool } from '../pools/outcome';
import { isApplied, mayAlterAccess, type Inventory, type Resource, type Side } from '../pools/inventory';
import { rulesOf, type Direction, type Rule } from './rule';

export interface Firewall {
  pool: Pool;
  rules: Record<Side, Rule[]>;
  /** Whether it can have no rules but these. */
  isComplete: boolean;
  /** The resources that hold rules of it. */
  members: Set<Resource>;
}

/** What one side of a resource says. */
export interface Declaration {
  /** Missing where the plan does not say which firewall it is. */
  firewall?: Pool;
  /** Called only for a firewall that a change touches. */
  rules(): Rule[];
  /** The resource is the firewall itself, and lists all its rules: those of separate resources too, once refreshed. */
  isInline?: boolean;
  /** The directions whose inline list is left to the provider, as far as the plan shows. */
  computed?: Direction[];
}

type Sides = Record<Side, Rule[]>;

interface Parts {
  firewall: Firewall;
  inline: Sides;
  separate: Sides;
  self?: Resource;
  computed?: { fields: Fields; directions: Direction[] };
}

/** Only the firewalls whose own resources may alter them, unless `wantsAll`. */
export function poolFirewalls(
  inventory: Inventory,
  resources: Resource[],
  kind: Pool['kind'],
  read: (fields: Fields) => Declaration,
  wantsAll = false,
): Map<string, Firewall> {
  const pools = new Map<string, Parts>();
  const declarations = resources.map((resource) =>
    sidesOf(inventory, resource).map((fields) => {
      const [declaration, { address }] = [read(fields), resource.instance];
      const pool = declaration.firewall ?? { key: address, kind, name: address, isNew: resource.before === null };
      return { resource, fields, declaration, pool };
    }),
  );
  const touched = new Set(
    declarations.flat().flatMap(({ resource, pool }) => (wantsAll || mayAlterAccess(resource) ? pool.key : [])),
  );
  for (const sides of declarations) {
    let former: Parts | undefined;
    for (const { resource, fields, declaration, pool } of sides.filter((side) => touched.has(side.pool.key))) {
      const { firewall: named, isInline, computed } = declaration;
      const rules = declaration.rules();
      const parts = remember(pools, pool.key, () => ({
        firewall: {
          pool,
          rules: { before: [], after: [] },
          isComplete: named?.isNew === true,
          members: new Set<Resource>(),
        },
        inline: { before: [], after: [] },
        separate: { before: [], after: [] },
      }));
      if (isInline) [parts.self, parts.firewall.pool] = [resource, pool];
      if (computed?.length) parts.computed = { fields, directions: computed };
      if (rules.length > 0 || !isInline) parts.firewall.members.add(resource);
      const list = parts[isInline ? 'inline' : 'separate'][fields.side];
      // A rule whose firewall becomes unknown may stay where it was, or go to any other.
      const old = !named && former !== parts ? former : undefined;
      for (const rule of rules) {
        const unsure = old && rulesOf(fields, rule, false);
        list.push(...(unsure ?? [rule]));
        old?.separate.after.push(...(unsure ?? []).map((each) => ({ ...each, isPresumed: rule.isPresumed })));
      }
      former = parts;
    }
  }
  return new Map([...pools].map(([key, parts]) => [key, joinRules(inventory, parts)]));
}

function keysOf(rules: Rule[]): Set<string> {
  return new Set(rules.map(({ key }) => key));
}

function joinRules(inventory: Inventory, { firewall, inline, separate, self, computed }: Parts): Firewall {
  const [oldInline, newInline] = [keysOf(inline.before), keysOf(inline.after)];
  const [oldSeparate, newSeparate] = [keysOf(separate.before), keysOf(separate.after)];
  // Where rules have an order, no two share a priority: so a copy is known although it is spelled another way.
  const slotOf = ({ direction, priority, key }: Rule): string => (priority > 0 ? `${direction} ${priority}` : key);
  const separateSlots = new Set(separate.before.map(slotOf));
  const copies = keysOf(inline.before.filter((rule) => separateSlots.has(slotOf(rule))));
  const edited = new Set(
    [...inline.before, ...inline.after]
      .filter(({ key }) => oldInline.has(key) !== newInline.has(key))
      .map(({ direction }) => direction),
  );
  // A list that is not edited only repeats the separate rules as they were. So may any list of a stored state.
  const isCopy = ({ key, direction }: Rule): boolean =>
    newSeparate.has(key) ||
    ((oldSeparate.has(key) || copies.has(key)) && (inventory.period === 'states' || !edited.has(direction)));
  // An edited list removes what it no longer holds, even where a resource that does not run still claims it.
  const isEvicted = ({ key, owner }: Rule): boolean =>
    inventory.period === 'plan' &&
    oldInline.has(key) &&
    !newInline.has(key) &&
    owner !== undefined &&
    !isApplied(owner);
  const after = [...separate.after.filter((rule) => !isEvicted(rule)), ...inline.after.filter((rule) => !isCopy(rule))];
  // Where the firewall itself is not among the drift, its list is the live one on both sides.
  const hasOnlyLiveList = inventory.period === 'drift' && !self?.change;
  const before = [
    ...separate.before.map((rule) => (isEvicted(rule) ? { ...rule, owner: self } : rule)),
    ...inline.before.filter(({ key }) => !copies.has(key) && !(hasOnlyLiveList && newSeparate.has(key))),
  ];
  const isComplete = inventory.isComplete && (self !== undefined || firewall.isComplete);
  // Plan JSON leaves `dynamic` blocks out, so a list that the new firewall seems to lack may only be unknown.
  for (const direction of computed?.directions ?? []) {
    const isLost = (rule: Rule): boolean =>
      rule.direction === direction && !copies.has(rule.key) && !newSeparate.has(rule.key);
    if (computed && inline.before.some(isLost))
      after.push(...rulesOf(computed.fields, { direction, action: 'allow', criteria: [] }, false));
  }
  return { ...firewall, rules: { before, after }, isComplete };
}
