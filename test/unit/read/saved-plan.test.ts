import { gzipSync, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readFiles } from '../../../src/core/read';
import { textFile } from '../../support/fixtures';
import { reviewOf } from '../../support/review';
import {
  planValue,
  rawState,
  resourceChange,
  savedPlan,
  savedPlanFile,
  UNKNOWN_VALUE,
} from '../../support/saved-plans';

const inputOf = (...files) => readFiles(files).inputs[0];
const real = savedPlanFile('versions-1-9/tfplan');

describe('reading', () => {
  it('goes by content, also in gzip', () => {
    const { changes } = inputOf(real);
    expect(inputOf({ name: 'notes.json', bytes: gzipSync(real.bytes) }).changes).toEqual(changes);
  });

  it('tells a fraction from a string by the state', () => {
    const [before, after] = ['0.1', '0.2'].map((text) => ({ rule: [{ weight: text, version: text }] }));
    const tfstate = rawState(['x_rule.a', { rule: [{ weight: 0.1, version: '0.1' }] }]);
    const [change] = inputOf(savedPlan({ 3: resourceChange('x_rule.a', 3, before, after) }, { tfstate })).changes;
    expect(change.after).toEqual({ rule: [{ weight: 0.2, version: '0.2' }] });
  });

  it("reads Terraform 1.0's addresses, and finds its drift between the two states", () => {
    const entry = { 1: 'module.a["x"]', 3: 'x_disk', 4: 'b', 6: 0, 9: { 1: 1, 2: planValue({ id: UNKNOWN_VALUE }) } };
    const members = {
      'tfstate-prev': rawState(
        ['x_disk.grown', { id: '1', size: 1 }],
        ['x_disk.gone', { id: '2' }],
        ['data.x_zone.z', { id: '3' }],
      ),
      tfstate: rawState(['x_disk.grown', { id: '4', size: 2 }], ['x_disk.new', { id: '5' }]),
    };
    const input = inputOf(savedPlan({ 14: '1.0.11', 3: entry, 15: { 1: 'x', 2: { 1: 'hash' } } }, members));
    expect(input.changes).toMatchObject([
      { address: 'module.a["x"].x_disk.b[0]', index: 0, afterUnknown: { id: true } },
    ]);
    expect(input.drift.map(({ address, actions }) => `${address} ${actions}`)).toEqual([
      'x_disk.gone delete',
      'x_disk.grown update',
    ]);
    expect(input.relevantAttributes).toBeUndefined();
  });

  it("reads Terraform 1.2's conditions", () => {
    const conditions = [
      { 1: 'x_disk.fails', 3: false },
      { 1: 'x_disk.holds', 3: true },
      { 1: 'x_disk.later', 4: true },
    ];
    expect(inputOf(savedPlan({ 14: '1.2.9', 19: conditions })).notices).toMatchObject([
      { id: 'check-failed', addresses: ['x_disk.fails'] },
    ]);
  });

  it('reads a change that is put off', () => {
    const input = inputOf(savedPlan({ 26: false, 27: { 1: { 1: 1 }, 2: resourceChange('x_disk.a[*]', 1, {}) } }));
    expect(input.changes).toMatchObject([{ address: 'x_disk.a[*]', deferred: 'instance_count_unknown' }]);
    expect(input.notices).toMatchObject([{ id: 'incomplete' }]);
  });

  it('gives action 9 the meaning that its tool has for it', () => {
    const actionsOf = (entry) => inputOf(savedPlan({ 3: entry })).changes[0].actions;
    expect(actionsOf(resourceChange('x_disk.a', 9, {}, {}))).toEqual(['create', 'forget']);
    expect(actionsOf(resourceChange('ephemeral.x_token.a', 9))).toEqual(['open']);
  });
});

describe('refusals', () => {
  const nested = Array.from({ length: 300 }).reduce((inner) => [inner], 1);
  const declaring = (size) => {
    const bytes = zipSync({ ...unzipSync(real.bytes), padding: new Uint8Array(2 ** 20) });
    new DataView(bytes.buffer).setUint32(Buffer.from(bytes).lastIndexOf('padding') - 22, size, true);
    return { name: 'tfplan', bytes };
  };

  it.each([
    ['another format version', savedPlan({ 1: 4 }), /format version 4.*show -json/],
    ['Terraform 0.14', savedPlan({ 14: '0.14.11' }), /older than 1\.0.*show -json/],
    ['an unknown action', savedPlan({ 3: resourceChange('x_disk.a', 10, {}, {}) }), /action.*10.*show -json/],
    ['an update with one value', savedPlan({ 3: resourceChange('x_disk.a', 3, {}) }), /values.*show -json/],
    ['another encoding', savedPlan({ 3: { 13: 'x_disk.a', 9: { 1: 1, 2: { 2: 'cbor' } } } }), /encodes.*show -json/],
    ['a deep value', savedPlan({ 3: resourceChange('x_disk.a', 1, nested) }), /200 levels/],
    ['a cut file', { name: 'tfplan', bytes: real.bytes.subarray(0, 3000) }, /cut off or damaged/],
    ['a member larger than it declares', declaring(10), /cut off or damaged/],
    ['a zip around a plan', { name: 'a.zip', bytes: zipSync({ tfplan: real.bytes }) }, /zip archive.*Unpack/],
    ['a run in HCP Terraform', textFile('{"remote_plan_format":1,"run_id":"run-1"}'), /HCP Terraform.*show -json/],
  ])('names the cause for %s', (_, file, message) => {
    expect(() => readFiles([file])).toThrow(message);
  });

  it('refuses a zip bomb by what it declares', () => {
    const members = Object.fromEntries(
      ['tfplan', 'tfstate'].map((name) => [name, [new Uint8Array(300_000), { level: 0 }]]),
    );
    const bytes = Buffer.from(zipSync(members));
    for (const name of Object.keys(members)) bytes.writeUint32LE(300 * 2 ** 20, bytes.lastIndexOf(name) - 22);
    expect(() => readFiles([{ name: 'tfplan', bytes }])).toThrow(/unpacked file is larger than the limit/);
  });

  it('refuses a plan with a flipped bit, or reads the same', () => {
    const { changes } = inputOf(real);
    let refused = 0;
    for (let at = 4; at < real.bytes.length; at += 41) {
      const bytes = Uint8Array.from(real.bytes);
      bytes[at] ^= 1 << (at % 8);
      let input;
      try {
        input = inputOf({ name: 'tfplan', bytes });
      } catch (error) {
        expect(error.message).toMatch(/damaged|zip archive|limit/);
        refused++;
      }
      if (input) expect(input.changes).toEqual(changes);
    }
    expect(refused).toBeGreaterThan(130);
  });
});

describe('one plan in several forms', () => {
  const forms = ['tfplan', 'plan.json', 'plan.txt'].map((name) => savedPlanFile(`terraform-mixed/${name}`));
  const kindsOf = (...files) => readFiles(files).inputs.map(({ kind, saved, unit }) => [saved ? 'saved' : kind, unit]);

  it('is one unit, from the best form', () => {
    expect(kindsOf(...forms.toReversed())).toEqual([['saved', undefined]]);
    expect(kindsOf(...forms.slice(1))).toEqual([['plan', undefined]]);
    const others = ['tfplan', 'plan.json'].map((name) => savedPlanFile(`secrets/${name}`));
    expect(kindsOf(...forms, ...others)).toEqual([
      ['saved', 'terraform-mixed'],
      ['saved', 'secrets'],
    ]);
  });

  it('keeps the warnings that only the text has', () => {
    expect(inputOf(...forms).notices.map(({ id }) => id)).toContain('warning');
  });

  it.each([1, 2])('is not mistaken for another plan with the same actions', (form) => {
    const { name, bytes } = forms[form];
    const other = { name, bytes: strToU8(String(bytes).replaceAll('Back at noon', 'Back at four')) };
    expect(kindsOf(forms[0], other)).toHaveLength(2);
  });

  it('stays apart in two folders', () => {
    expect(kindsOf(forms[0], { ...forms[1], name: 'other/plan.json' })).toHaveLength(2);
  });
});

describe('marks that older plans lack', () => {
  const update = (address) => resourceChange(address, 3, { result: 'old-Kq72mZxw' }, { result: 'new-Tb19cVye' });

  it('come from the tables', async () => {
    const review = await reviewOf(savedPlan({ 14: '1.5.7', 3: update('random_password.a') }));
    expect(JSON.stringify(review)).not.toMatch(/Kq72mZxw|Tb19cVye/);
    expect(review.notices).toEqual([]);
  });

  it('are missed aloud where there is no table', async () => {
    const noticesOf = async (version) =>
      (await reviewOf(savedPlan({ 14: version, 3: update('acme_gadget.a') }))).notices;
    expect(await noticesOf('1.5.7')).toMatchObject([
      { id: 'unmarked-secrets', message: expect.stringContaining('acme') },
    ]);
    expect(await noticesOf('1.9.8')).toEqual([]);
  });

  it("pass from a replacement's old side to its new one", async () => {
    const entry = resourceChange('acme_gadget.a', 6, { pin: 'old-Kq72mZxw' }, { pin: 'new-Tb19cVye' });
    entry[9][3] = { 1: { 1: 'pin' } };
    const copy = resourceChange('acme_note.b', 1, { text: 'is new-Tb19cVye' });
    expect(JSON.stringify(await reviewOf(savedPlan({ 3: [entry, copy] })))).not.toMatch(/Kq72mZxw|Tb19cVye/);
  });
});
