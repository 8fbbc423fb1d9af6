/** What the changes to some firewalls gain and lose, which changes answer for it, and what they open to the internet. */
import { append, flatMapped } from '../../../base/collections';
import { listed } from '../../../base/listed';
import { joinOutcomes, type Alert, type Difference, type Member, type Outcome } from '../pools/outcome';
import { isApplied, otherSide, type Resource, type Side } from '../pools/inventory';
import { IPV4 } from './addresses';
import { compareRules, type RuleEffect } from './compare';
import type { Firewall } from './firewall';
import { newlyPublic } from './internet';
import { difference, overlap, union } from './ranges';
import type { Rule } from './rule';
import { rowOf } from './rows';
import { ICMP, ICMPV6, servicesInWords, servicesOf, TCP, type Services } from './services';

export interface FirewallKind {
  /** They follow each firewall's own rules, and between them match every packet. */
  defaults: Rule[];
  /** Its rules only allow, and have no order, so those that the plan does not show can hide no gain. */
  onlyAllows?: boolean;
  /** What it admits must still pass another firewall, so it makes nothing public. */
  isOuter?: boolean;
}

const UNKNOWN = 'A part of a rule is not known until apply.';
const HIDDEN = 'A part of a rule is not shown in the input, or is not understood.';
const UNSEEN_RULES =
  'The firewall may have rules that are not in the plan, and this change may alter which rule decides.';
const UNSEEN_ADDRESSES = 'The addresses that a list or a service tag stands for are not in the plan.';
const ONLY_IPV6 = 'It admits no more over IPv4. The plan does not say whether the named group has IPv6 addresses too.';
const TOO_LARGE = 'The rules are too many, or overlap too much, to compare.';
const ONLY_IF_UNSEEN = 'It admits nothing new. Whether it refuses more depends on rules that are not in the plan.';

export function firewallOutcome(firewalls: Iterable<Firewall>, kind: FirewallKind): Outcome {
  return joinOutcomes(Array.from(firewalls, (firewall) => outcomeOfOne(firewall, kind)));
}

function outcomeOfOne(firewall: Firewall, { defaults, onlyAllows = false, isOuter }: FirewallKind): Partial<Outcome> {
  const { pool } = firewall;
  const rules = { before: [...firewall.rules.before, ...defaults], after: [...firewall.rules.after, ...defaults] };
  const members = [
    ...new Set([...firewall.members, ...flatMapped([...rules.before, ...rules.after], (rule) => listsOf(rule))]),
  ];
  const changed = members.filter(isApplied);
  if (changed.length === 0) return {};
  const result = { members: members.map((resource): Member => [resource, pool]) };
  const effects = compareRules(rules, firewall.isComplete || onlyAllows);
  if (!effects) return { ...result, differences: [{ direction: 'gain', pool, causes: changed, doubt: TOO_LARGE }] };

  const keys = {
    before: new Set(rules.before.map(({ key }) => key)),
    after: new Set(rules.after.map(({ key }) => key)),
  };
  const ownersOf = (rule: Rule, side: Side): Resource[] =>
    rule.owner && isApplied(rule.owner) && !keys[otherSide(side)].has(rule.key) ? [rule.owner] : [];
  const differences = effects.map((effect): Difference => {
    const { direction, rule, side } = effect;
    const contributors = listsOf(rule).filter(isApplied);
    // A list that exists has an answer of its own.
    const own = [...ownersOf(rule, side), ...listsOf(rule, true).filter(isApplied)];
    const causes = own.length + contributors.length > 0 ? own : changed;
    return { direction, pool, causes, contributors, row: rowOf(effect), ...certaintyOf(effect) };
  });
  const notes = differences
    .filter(({ direction }, index) => direction === 'loss' && effects[index]?.needsUnseenRule)
    .flatMap(({ causes }) => causes.map((cause): Outcome['notes'][number] => [cause, ONLY_IF_UNSEEN]));

  const gains = effects.filter(({ direction, rule }) => direction === 'gain' && rule.direction === 'inbound');
  const opened = gains.length > 0 && !isOuter ? newlyPublic(rules) : new Map<Rule, Services>();
  const exposed = new Map<Resource, [Services, boolean][]>();
  for (const { rule, side, packets } of gains) {
    const services = opened.get(rule);
    const isRead = packets.within.every(({ end }) => end !== undefined);
    if (!services || rule.isPresumed) continue;
    const [owner] = ownersOf(rule, side);
    const causes = owner ? [owner] : listsOf(rule).filter((each) => isApplied(each) && each.after !== null);
    for (const cause of causes) append(exposed, cause, [services, isRead]);
  }
  return { ...result, differences, notes, alerts: Array.from(exposed, publicAlert) };
}

function listsOf({ criteria }: Rule, onlyNew = false): Resource[] {
  return flatMapped(criteria, (matches) =>
    flatMapped(matches, ({ list }) => (list && (list.isNew || !onlyNew) ? list.resources : [])),
  );
}

function certaintyOf({ direction, rule, packets, needsUnseenRule }: RuleEffect): Partial<Difference> {
  const { within, without } = packets;
  const remote = rule.direction === 'inbound' ? 'source' : 'destination';
  const isIn = (wanted: string): boolean => within.some(({ kind }) => kind === wanted);
  // A group differs from 0.0.0.0/0 only by such IPv6 addresses as its members may have.
  const needsIpv6 = within.some(({ end }) => end === remote) && !overlap(packets[remote], IPV4);
  if (direction === 'loss') return isIn('unknown') ? { doubt: UNKNOWN } : { isRemote: needsUnseenRule || needsIpv6 };
  if (isIn('unknown') || without.some(({ kind }) => kind === 'unknown')) return { doubt: UNKNOWN };
  if (isIn('hidden')) return { doubt: HIDDEN };
  if (needsUnseenRule) return { doubt: UNSEEN_RULES };
  if (needsIpv6) return { doubtBeside: () => ONLY_IPV6 };
  return isIn('addresses') ? { doubtBeside: () => UNSEEN_ADDRESSES } : {};
}

const WEB_AND_PING = union([servicesOf(TCP, [80, 81, 443, 444]), servicesOf(ICMP), servicesOf(ICMPV6)]);

function publicAlert([resource, parts]: [Resource, [Services, isRead: boolean][]]): Alert {
  const services = union(parts.map(([some]) => some));
  const traffic = parts.every(([, isRead]) => isRead) ? listed(servicesInWords(services), { most: 5 }) : 'traffic';
  return {
    id: 'public-access',
    resource,
    severity: difference(services, WEB_AND_PING).length === 0 ? 'medium' : 'critical',
    title: 'A firewall opens to the internet',
    does: `admits ${traffic} from the whole internet`,
    doesIfSensitive: 'admits traffic from the whole internet',
    fix: 'Unless it is meant to be public, admit only the address ranges or groups that need it.',
  };
}
