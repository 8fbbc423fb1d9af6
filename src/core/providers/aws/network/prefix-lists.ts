/** A prefix list is pooled as a firewall that admits its entries, so that it has an answer where the plan has no user of it. */
import { remember } from '../../../base/collections';
import { poolFirewalls, type Declaration, type Firewall } from '../../../engine/access/network/firewall';
import { FirewallNames } from '../../../engine/access/network/names';
import { firewallOutcome } from '../../../engine/access/network/outcome';
import { ALL_PACKETS } from '../../../engine/access/network/packets';
import { addressMatch, defaultRules, namedMatch, rulesOf } from '../../../engine/access/network/rule';
import type { End, Match, Rule } from '../../../engine/access/network/rule';
import { type Fields } from '../../../engine/access/pools/fields';
import type { Outcome, Pool } from '../../../engine/access/pools/outcome';
import { mayAlterAccess, type Inventory } from '../../../engine/access/pools/inventory';

const LIST = 'aws_ec2_managed_prefix_list';
const ANY_TRAFFIC: Match = { column: 'service', label: 'traffic of any rule that names it', packets: [ALL_PACKETS] };

export class PrefixLists {
  readonly names: FirewallNames;
  readonly isAltered: boolean;
  readonly #lists: Map<string, Firewall>;
  readonly #matches = new Map<string, Match>();

  constructor(inventory: Inventory) {
    const resources = inventory.managed(/^aws_ec2_managed_prefix_list(_entry)?$/);
    const lists = resources.filter(({ instance }) => instance.type === LIST);
    const names = (this.names = new FirewallNames(inventory, 'prefix list', lists));
    const read = (fields: Fields): Declaration => {
      if (fields.resource.instance.type !== LIST)
        return { firewall: names.at(fields, 'prefix_list_id'), rules: () => entry(fields) };
      const rules = (): Rule[] => (fields.isComputed('entry') ? [] : fields.blocks('entry').flatMap(entry));
      return { firewall: names.of(fields.resource), rules, isInline: true };
    };
    this.#lists = poolFirewalls(inventory, resources, 'prefix list', read, true);
    this.isAltered = resources.some(mayAlterAccess);
  }

  /** The list as one end of a rule: the entries that the plan has, and the rest by name. */
  match(fields: Fields, end: End, { key, name }: Pool): Match {
    const list = this.#lists.get(key);
    if (list && [...list.members].some(({ isSensitive }) => isSensitive)) fields.resource.isSensitive = true;
    return remember(this.#matches, `${fields.side} ${end} ${key}`, () => {
      const label = `prefix list ${name}`;
      const entries = (list?.rules[fields.side] ?? []).flatMap(({ packets }) => packets);
      const packets = entries.map(({ source, within }) => ({
        ...ALL_PACKETS,
        [end]: source,
        within: within.map((set) => ({ ...set, end })),
      }));
      const rest = list?.isComplete ? [] : namedMatch(end, { key, label, kind: 'addresses' }).packets;
      return {
        column: end,
        label,
        packets: [...packets, ...rest],
        list: { key, isNew: list?.pool.isNew === true, resources: [...(list?.members ?? [])] },
      };
    });
  }

  /** Nothing outside the plan can name a list that is new. */
  outcome(): Outcome {
    const existing = [...this.#lists.values()].filter(({ pool, isComplete }) => !(pool.isNew && isComplete));
    const outcome = firewallOutcome(existing, {
      defaults: defaultRules('deny', 'deny'),
      onlyAllows: true,
      isOuter: true,
    });
    for (const { row } of outcome.differences) delete row?.witness;
    return outcome;
  }
}

function entry(fields: Fields): Rule[] {
  const criteria = [[ANY_TRAFFIC], [addressMatch(fields, 'source', fields.text('cidr') ?? '')]];
  return rulesOf(fields, { direction: 'inbound', action: 'allow', priority: 0, criteria });
}
