import { expect, test } from 'vitest';
import { readFiles } from '../../../src/core/read';
import { parseMuteFile } from '../../../src/core/review/mute-file';
import { textFile } from '../../support/fixtures';

const rules = JSON.stringify([{ address: '*', attribute: 'tags', reason: 'Set by the pipeline' }]);

test.each([
  ['mutes', `{"mutes": ${rules}}`],
  ['Mute', `{"$schema": "a", "Mute": []}`],
  ['rules', `{"rules": ${rules}}`],
  ['mutes', `// Ours\n{"mutes": ${rules},}`],
])('a rule file with the key %s is refused for that key', (key, text) => {
  const reading = readFiles([textFile(text, 'rules.json')]);
  expect(reading.kind).toBe('mute-rules');
  expect(() => parseMuteFile(reading.text, reading.name)).toThrow(`unknown key "${key}". The keys are "mute"`);
});
