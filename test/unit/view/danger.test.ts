import { expect, test } from 'vitest';
import { dangerOf } from '../../../src/core/view/danger';

const change = (id, fields) => ({ id, verdict: 'real', section: 'plan', action: 'update', ...fields });
const role = (access, changeIds, drift) => ({ access, changeIds, drift: drift && { access: drift } });
const danger = ({ identities = [], findings = [] }) => dangerOf({ identities, findings });

test('a change that widens an identity ranks with the widenings, though it has no policy text', () => {
  const { titleOf, accessOf } = danger({ identities: [role('wider', ['attach', 'detach', 'trim', 'reorder'])] });
  expect(titleOf(change('attach', { action: 'create' }))).toBe('Access widens');
  expect(accessOf(change('detach', { action: 'delete' }))).toBeUndefined();
  expect(accessOf(change('trim', { access: 'narrower' }))).toBe('narrower');
  expect(accessOf(change('reorder', { access: 'same', verdict: 'noise' }))).toBe('same');
  expect(accessOf(change('attach', { type: 'aws_iam_policy' }))).toBeUndefined();
  expect(titleOf(change('other'))).toBe('Changed');
});

test('the only change to a widened role is a widening, even if its trust policy narrows', () => {
  const { accessOf } = danger({ identities: [role('wider', ['role'])] });
  expect(accessOf(change('role', { access: 'narrower' }))).toBe('wider');
});

test('a grant made by hand is a widening, and its removal is not', () => {
  const { titleOf } = danger({ identities: [role('narrower', ['revert', 'by hand'], 'wider')] });
  expect(titleOf(change('by hand', { section: 'drift' }))).toBe('Access widens');
  expect(titleOf(change('revert'))).toBe('Changed');
});

test('findings lift a change within its group, and above plain changes, but advice does not', () => {
  const findings = [
    { severity: 'medium', changeIds: ['race'] },
    { severity: 'critical', changeIds: ['database', 'firewall'] },
    { severity: 'advice', changeIds: ['advised'] },
  ];
  const changes = [
    ...['tag', 'advised', 'race', 'firewall'].map((id) => change(id)),
    change('policy', { access: 'wider' }),
    ...['queue', 'database'].map((id) => change(id, { action: 'replace' })),
  ];
  const sorted = danger({ findings }).sort(changes);
  expect(sorted.map(({ id }) => id)).toEqual(['database', 'queue', 'policy', 'firewall', 'race', 'tag', 'advised']);
});
