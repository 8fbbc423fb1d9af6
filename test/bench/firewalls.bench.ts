import { compareAccess } from '../../src/core/engine/access';
import { judgeUnit } from '../../src/core/engine/judge/unit';
import { PROVIDERS } from '../../src/core/providers';
import { planFile, resource } from '../support/plans';
import { analysisOf } from '../support/review';

const RULES = 1000;

/** Blocks and port ranges of many sizes, so that the rules overlap. Every fourth denies. */
function firewall(index, shift = 0) {
  const at = index * 7919 + shift;
  const from = (at * 31) % 9000;
  return {
    network: 'n',
    priority: 100 + ((at * 13) % 5000),
    [index % 4 ? 'allow' : 'deny']: [
      { protocol: index % 5 ? 'tcp' : 'udp', ports: [`${from}-${from + (at % 7) * 150}`] },
    ],
    source_ranges: [`10.${at % 16}.${at % 251}.0/${[8, 14, 16, 20, 24][at % 5]}`],
    target_tags: index % 3 ? [`t${at % 20}`] : [],
  };
}

function allow(index, shift = 0) {
  const { source_ranges, allow = [], deny = [] } = firewall(index, shift);
  const [from_port, to_port] = [...allow, ...deny][0].ports[0].split('-').map(Number);
  return {
    type: 'ingress',
    security_group_id: 'sg-1',
    protocol: 'tcp',
    from_port,
    to_port,
    cidr_blocks: source_ranges,
  };
}

async function bestTime(type, valuesOf, changed) {
  const changes = Array.from({ length: RULES }, (_, index) => {
    const sides = { before: valuesOf(index), after: valuesOf(index, Number(index < changed)) };
    return resource(`${type}.r[${index}]`, { ...sides, actions: [index < changed ? 'update' : 'no-op'] });
  });
  const { setup, units } = await analysisOf(planFile(changes));
  let best = Infinity;
  for (let round = 0; round < 3; round++) {
    const unit = judgeUnit({ ...units[0].input }, setup);
    const start = performance.now();
    const { identities } = compareAccess(unit, PROVIDERS.part('access').all.flat());
    best = Math.min(best, performance.now() - start);
    if (identities.length !== 1 || identities[0].access === 'undecided') throw new Error('The pool was not compared.');
  }
  return best;
}

export default async () => {
  const figures = [];
  for (const [name, type, valuesOf] of [
    ['a network of 1,000 rules with priorities, denies and tags', 'google_compute_firewall', firewall],
    ['a security group of 1,000 rules', 'aws_security_group_rule', allow],
  ]) {
    for (const changed of [10, RULES]) {
      const value = await bestTime(type, valuesOf, changed);
      figures.push({ name: `${name}: ${changed} change`, value, unit: 'ms', atMost: 1000 });
    }
  }
  return figures;
};
