import { readFileSync } from 'node:fs';
import { collectSecrets } from '../../src/core/engine/secrets/collect';
import { Finder } from '../../src/core/engine/secrets/find/finder';
import { redactReview } from '../../src/core/engine/secrets/redact/review';
import { PROVIDERS } from '../../src/core/providers';
import { analysisOf } from '../support/review';
import { largePlan } from './plans';

function fastest(work) {
  let best = Infinity;
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

function searchWith(count, text) {
  const finder = new Finder();
  for (let index = 0; index < count; index++) finder.add(`${Math.imul(index + 1, 0x9e3779b1).toString(36)}-Password`);
  return fastest(() => finder.foundIn(text));
}

export default async () => {
  const bytes = readFileSync(largePlan(10_000));
  const text = bytes.toString();
  const parsing = fastest(() => JSON.parse(text));
  const { review, units, setup } = await analysisOf({ name: 'plan.json', bytes });
  const clear = { ...review, changes: [...units[0].changes.values()] };
  const hiding = fastest(() =>
    redactReview(clear, collectSecrets([units[0].input], setup.schemas, PROVIDERS.part('secrets'))),
  );
  const prose = 'A review has many lines of plain text, and none of them is a copy. '.repeat(100_000);
  return [
    {
      name: 'collecting and hiding in 10,000 resources, against JSON.parse',
      value: hiding / parsing,
      unit: '×',
    },
    {
      name: 'searching for 10,000 secrets, against 10',
      value: searchWith(10_000, prose) / searchWith(10, prose),
      unit: '×',
      atMost: 2,
    },
  ];
};
