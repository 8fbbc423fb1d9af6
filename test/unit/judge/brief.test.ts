import { expect, test } from 'vitest';
import { analyze } from '../../../src/core/analyze';
import { readFiles } from '../../../src/core/read';
import { release } from '../../../src/core/read/release';
import { textReport } from '../../../src/core/report/text';
import { corpusChecks, corpusFile, loadTable, textFile } from '../../support/fixtures';

test.each(corpusChecks().filter(({ error }) => !error))('$name reads the same from brief trees', async ({ paths }) => {
  const reportOf = async (brief) =>
    textReport((await analyze(readFiles(paths.map(corpusFile)).inputs, loadTable, { brief })).review);
  expect(await reportOf(true)).toBe(await reportOf(false));
});

test('an Input stays whole once the bytes of its file are released', () => {
  const file = textFile(corpusFile('iam-for-each-growth/plan.json').bytes + ' '.repeat(2 ** 20));
  const [input] = readFiles([file]).inputs;
  release([file]);
  expect(file.bytes).toHaveLength(0);
  expect(input.state.map(({ address }) => address)).toContain('aws_iam_role.worker["amber"]');
});
