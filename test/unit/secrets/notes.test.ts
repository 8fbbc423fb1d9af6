import { expect, it } from 'vitest';
import { reveal } from '../../../src/core/engine/inspect';
import { NoteRedactor } from '../../../src/core/engine/secrets/notes';
import { previewShare, sharedFile } from '../../../src/worker/sharing';
import { planFile, resource } from '../../support/plans';
import { analysisOf } from '../../support/review';

const SECRET = 'winter-111122223333-garden';
const after = { long: SECRET, short: '4711' };
const analysis = await analysisOf(
  planFile([resource('acme_thing.a', { after, sensitive: { long: true, short: true } })]),
);
const [{ id: changeId }] = analysis.review.changes;
const OPTIONS = { noise: true, unchangedAttributes: false, replaceAccounts: true, without: [] };

it.each([
  [`It is ${SECRET}.`, 'It is (secret).'],
  [`decoded from ${btoa(SECRET)}`, 'decoded from (secret)'],
  ['Try "q7VbT2mXk9LdR4", then ask', 'Try "(secret)", then ask'],
  ['DB_PASSWORD=hunter2', 'DB_PASSWORD=(secret)'],
])('masks the secret of the note %j', (note, masked) => {
  expect(new NoteRedactor(analysis.secrets).redact(note)).toBe(masked);
});

it.each([
  'Why does the password rotate? See 9f2c4e7a1b8d3f605c9e2a7b4d1f8c361a2b3c4d and OPS-4711.',
  'Use AmazonS3ReadOnlyAccess, or s3:GetObject on i-0aa11bb22cc33dd44, with TLSv1.2_2021',
])('leaves the note %j', (note) => expect(new NoteRedactor(analysis.secrets).redact(note)).toBe(note));

it('masks a short secret once it was revealed', () => {
  const redactor = new NoteRedactor(analysis.secrets);
  redactor.addRevealed(reveal(analysis, changeId, [1]));
  expect(redactor.redact('4711 is not 47110')).toBe('(secret) is not 47110');
});

it("masks the sender's own notes and those that the review came with, in every form", async () => {
  const notes = [{ changeId, text: `was ${SECRET}` }];
  const review = { ...analysis.review, shared: { leftOut: {}, notes } };
  const redactor = new NoteRedactor(analysis.secrets);
  const preview = (options) =>
    previewShare(review, redactor, { form: 'markdown', options: { ...OPTIONS, notes, ...options } }, true);

  expect(preview().notesWithSecrets).toEqual(['acme_thing.a']);
  const file = await (await sharedFile(review, redactor, { ...OPTIONS, notes })).text();
  for (const text of [preview().text, preview().contents, file]) expect(text).not.toContain('winter');
  expect(preview({ notesAsWritten: true }).contents).toContain('winter');
  expect(preview({ notesLeftOut: true }).notesWithSecrets).toEqual([]);
});
