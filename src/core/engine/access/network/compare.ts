/**
 * Compares two lists of rules. A packet is treated differently only if the rule that decides it on one side is missing
 * from the other, so only such rules are searched, and each difference comes with the rule that makes it.
 */
import { otherSide, SIDES, type Side } from '../pools/inventory';
import { IPV4, IPV6 } from './addresses';
import { ALL_PACKETS, allCommon, findPackets, meet, type Packets, type Step } from './packets';
import { OPENNESS, type Action, type Match, type Rule } from './rule';

export interface RuleEffect {
  direction: 'gain' | 'loss';
  rule: Rule;
  /** The side that has the rule. */
  side: Side;
  /** Its criteria, without the ports and addresses that make no difference. */
  criteria: Match[][];
  /** Some packets that it decides, and the rule that decides them on the other side. */
  packets: Packets;
  instead: Rule;
  /** It changes their fate only if a rule that the plan does not show lies between the two. */
  needsUnseenRule: boolean;
}

/** With the bounds of its services and of its remote addresses as plain numbers, which rule most pairs out quickly. */
interface Entry {
  packets: Packets;
  rule: Rule;
  firstService: number;
  lastService: number;
  firstAddress: number;
  lastAddress: number;
}

export const MOST_STEPS = 100_000_000;
const MOST_SIFTED = 2000;
const FAMILIES = [IPV4, IPV6].map((family) => ({ ...ALL_PACKETS, source: family, destination: family }));

export function inOrder(rules: Rule[]): Rule[] {
  const byPriority = (a: Rule, b: Rule): number => (a.priority < b.priority ? -1 : Number(a.priority > b.priority));
  return rules.toSorted((a, b) => byPriority(a, b) || OPENNESS[a.action] - OPENNESS[b.action]);
}

/** Each side must end in default rules that match all. Nothing where the comparison outruns its budget. */
export function compareRules(
  rules: Record<Side, Rule[]>,
  isComplete: boolean,
  budget = { left: MOST_STEPS },
): RuleEffect[] | undefined {
  const effects: RuleEffect[] = [];
  for (const direction of ['inbound', 'outbound']) {
    const listOf = (side: Side): Rule[] => inOrder(rules[side].filter((rule) => rule.direction === direction));
    const lists = { before: listOf('before'), after: listOf('after') };
    for (const side of SIDES) {
      const others = entriesOf(lists[otherSide(side)]);
      const kept = new Set(lists[otherSide(side)].map(({ effect }) => effect));
      const earlier: Record<Action, Entry[]> = { deny: [], pass: [], allow: [] };
      for (const rule of lists[side]) {
        if (!kept.has(rule.effect)) {
          const rivals = Object.entries(earlier).flatMap(([action, list]) => (action === rule.action ? [] : [list]));
          effects.push(...effectsOf(rule, side, rivals, others, isComplete, budget));
        }
        if (budget.left <= 0) return undefined;
        for (const entry of entriesOf([rule])) earlier[rule.action].push(entry);
      }
    }
  }
  return effects;
}

function entriesOf(rules: Rule[]): Entry[] {
  return rules.flatMap((rule) =>
    rule.packets.map((packets) => {
      const { service } = packets;
      const addresses = rule.direction === 'inbound' ? packets.source : packets.destination;
      const [firstAddress, lastAddress] = [Number(addresses[0]), Number(addresses.at(-1))];
      return {
        packets,
        rule,
        firstService: service[0] ?? 0,
        lastService: service.at(-1) ?? 0,
        firstAddress,
        lastAddress,
      };
    }),
  );
}

function entriesMeeting(entries: Entry[], own: Entry[]): Entry[] {
  const meeting: Entry[] = [];
  for (const entry of entries) {
    for (const other of own) {
      if (entry.lastService < other.firstService || other.lastService < entry.firstService) continue;
      if (entry.lastAddress < other.firstAddress || other.lastAddress < entry.firstAddress) continue;
      if (!meet(entry.packets, other.packets)) continue;
      meeting.push(entry);
      break;
    }
  }
  return meeting;
}

/** `rivals` come before the rule on its own side, with another action. */
function effectsOf(
  rule: Rule,
  side: Side,
  rivals: Entry[][],
  others: Entry[],
  isComplete: boolean,
  budget: { left: number },
): RuleEffect[] {
  const own = entriesOf([rule]);
  if ((budget.left -= own.length * [...rivals, others].reduce((sum, { length }) => sum + length, 0)) <= 0) return [];
  const blocking = rivals.flatMap((list) => entriesMeeting(list, own));
  const near = [...blocking, ...entriesMeeting(others, own)];
  const effectIf = (
    isWanted: (instead: Rule) => boolean,
  ): Pick<RuleEffect, 'packets' | 'instead' | 'criteria'> | undefined => {
    const steps = near.map(({ packets, rule }, at) => ({
      packets,
      rule,
      isWanted: at >= blocking.length && isWanted(rule),
    }));
    const search = (starts: Packets[]): ReturnType<typeof findPackets<Step & { rule: Rule }>> => {
      for (const start of allCommon(FAMILIES, starts)) {
        const found = findPackets(start, steps, budget);
        if (found) return found;
      }
      return undefined;
    };
    const found = search(rule.packets);
    const matters = ({ packets }: Match): boolean => search(allCommon(packets, rule.packets)) !== undefined;
    const isWorthSifting = ({ length }: Match[]): boolean => length > 1 && length * rule.packets.length <= MOST_SIFTED;
    const criteria = (found ? rule.criteria : []).map((all) => (isWorthSifting(all) ? all.filter(matters) : all));
    return found && { packets: found.packets, instead: found.step.rule, criteria };
  };
  const signs = { allow: [1], pass: [1, -1], deny: [-1] }[rule.action];
  return signs.flatMap((sign) => {
    const sure = effectIf(({ action }) => sign * (OPENNESS[rule.action] - OPENNESS[action]) > 0);
    const found = sure ?? (isComplete ? undefined : effectIf(({ priority }) => priority > rule.priority));
    const direction = sign > 0 === (side === 'after') ? 'gain' : 'loss';
    return found ? [{ direction, rule, side, ...found, needsUnseenRule: !sure } as const] : [];
  });
}
