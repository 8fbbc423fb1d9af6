import { expect, test } from 'vitest';
import { higherVerdict } from '../../src/core/model/verdict';
import { corpusChecks, corpusFile } from '../support/fixtures';
import { reviewOf } from '../support/review';

const sameEntry = (a, b) => a.section === b.section && a.address === b.address && a.deposed === b.deposed;

test.each(corpusChecks().filter((check) => check.changes && !check.error))('$name gets its verdicts', async (check) => {
  const { changes } = await reviewOf(...check.paths.map(corpusFile));
  for (const want of check.changes) {
    const got = changes.find((change) => sameEntry(change, want));
    expect(want.verdict, want.address).toContain(got?.verdict);
    for (const [name, accepted] of Object.entries(want.attributes ?? {})) {
      const verdicts = got.attributes.filter(({ path }) => path[0] === name).map(({ verdict }) => verdict);
      expect(accepted, `${want.address} ${name}`).toContain(verdicts.reduce(higherVerdict, verdicts[0]));
    }
  }
  // The labels are complete, except for the data sources of two states.
  const unlabelled = changes.filter((change) => !check.changes.some((want) => sameEntry(change, want)));
  const shown = unlabelled.filter(({ verdict, address }) => verdict !== 'noise' && !/(^|\.)data\./.test(address));
  expect(shown.map(({ address }) => address)).toEqual([]);
});
