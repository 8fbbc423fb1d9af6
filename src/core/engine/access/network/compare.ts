/**
 * Compares two lists of rules. A packet is treated differently only if the rule that decides it on one side is missing
 * from the other, so only such rules are searched, and each difference comes with the rule that makes it.
 */
import { otherSide, SIDES, type Side } from '../pools/inventory';
import { IPV4, IPV6 } from './addresses';
import { ALL_PACKETS, common, findPackets, meet, type Packets } from './packets';
import { OPENNESS, type Action, type Rule } from './rule';

export interface RuleEffect {
  direction: 'gain' | 'loss';
  rule: Rule;
  /** The side that has the rule. */
  side: Side;
  /** Some packets that it decides, and the rule that decides them on the other side. */
  packets: Packets;
  instead: Rule;
  /** It changes their fate only if a rule that the plan does not show lies between the two. */
  needsUnseenRule: boolean;
}

interface Entry {
  packets: Packets;
  rule: Rule;
}

const MOST_STEPS = 100_000_000;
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
  return rules.flatMap((rule) => rule.packets.map((packets) => ({ packets, rule })));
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
  const search = (isWanted: (instead: Rule) => boolean): Pick<RuleEffect, 'packets' | 'instead'> | undefined => {
    for (const family of FAMILIES) {
      for (const whole of rule.packets.filter((packets) => meet(packets, family))) {
        const start = common(whole, family);
        const steps: (Entry & { isWanted: boolean })[] = [];
        for (const list of [...rivals, others]) {
          if ((budget.left -= list.length) <= 0) return undefined;
          for (const entry of list) {
            if (!meet(entry.packets, start)) continue;
            steps.push({ packets: entry.packets, rule: entry.rule, isWanted: list === others && isWanted(entry.rule) });
          }
        }
        const found = findPackets(start, steps, budget);
        if (found) return { packets: found.packets, instead: found.step.rule };
      }
    }
    return undefined;
  };
  const signs = { allow: [1], pass: [1, -1], deny: [-1] }[rule.action];
  return signs.flatMap((sign) => {
    const sure = search(({ action }) => sign * (OPENNESS[rule.action] - OPENNESS[action]) > 0);
    const found = sure ?? (isComplete ? undefined : search(({ priority }) => priority > rule.priority));
    const direction = sign > 0 === (side === 'after') ? 'gain' : 'loss';
    return found ? [{ direction, rule, side, ...found, needsUnseenRule: !sure } as const] : [];
  });
}
