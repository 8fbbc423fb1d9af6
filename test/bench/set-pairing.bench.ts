import { planFile, resource } from '../support/plans';
import { reviewOf } from '../support/review';

/** The hard case: no member keeps its position or its exact value, and none has a name to go by. */
function reshuffledSet(size) {
  const rule = (index, description) => ({
    cidr_blocks: [`10.${index >> 8}.${index & 255}.0/24`],
    description,
    from_port: index,
    protocol: 'tcp',
    to_port: index,
  });
  const before = { ingress: Array.from({ length: size }, (_, index) => rule(index, 'old')) };
  const after = { ingress: Array.from({ length: size }, (_, index) => rule((index * 7919) % size, 'new')) };
  return planFile([resource('aws_security_group.it', { before, after })]);
}

async function fastest(file) {
  let best = Infinity;
  for (let round = 0; round < 7; round++) {
    const start = performance.now();
    await reviewOf(file);
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

export default async () => {
  const [large, small] = [await fastest(reshuffledSet(5000)), await fastest(reshuffledSet(500))];
  return [{ name: 'a set of 5,000 edited members, against one of 500', value: large / small, unit: '×', atMost: 20 }];
};
