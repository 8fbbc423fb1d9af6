import { readFileSync } from 'node:fs';
import { analyze } from '../../src/core/analyze';
import { compareAccess } from '../../src/core/engine/access';
import { findingsOf } from '../../src/core/engine/findings';
import { judgeUnit } from '../../src/core/engine/judge/unit';
import { PROVIDERS } from '../../src/core/providers';
import { readFiles } from '../../src/core/read';
import { loadTable } from '../support/fixtures';
import { largePlan } from './plans';

async function timed(work) {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

export default async () => {
  const [input] = readFiles([{ name: 'plan.json', bytes: readFileSync(largePlan(10_000)) }]).inputs;
  const best = { analysis: Infinity, identities: Infinity, findings: Infinity };
  for (let round = 0; round < 5; round++) {
    // Indexes are kept per input, so each run gets a copy that has none.
    const [{ setup }, analysis] = await timed(() => analyze([{ ...input }], loadTable));

    const unit = judgeUnit({ ...input }, setup);
    const [found, identities] = await timed(() => compareAccess(unit, PROVIDERS.part('access').all.flat()).identities);
    const [, findings] = await timed(() => findingsOf(PROVIDERS.findingChecks, [unit], found));
    for (const [name, time] of Object.entries({ analysis, identities, findings }))
      best[name] = Math.min(best[name], time);
  }
  const added = (part) => (100 * part) / (best.analysis - part);
  return [
    {
      name: 'what findings add to the analysis of 10,000 resources',
      value: added(best.findings),
      unit: '%',
      atMost: 10,
    },
    { name: 'what identities add to it', value: added(best.identities), unit: '%' },
  ];
};
