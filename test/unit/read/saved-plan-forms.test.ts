/** Holds each saved plan against the JSON that its tool printed for it. */
import { describe, expect, it } from 'vitest';
import { withUnknowns } from '../../../src/core/base/json/mask';
import { addSchemaMarks } from '../../../src/core/engine/schema/marks';
import { readFiles } from '../../../src/core/read';
import { analysisOf } from '../../support/review';
import { SAVED_PLANS, savedPlanFile } from '../../support/saved-plans';

const markedIn = (mask, path = '') =>
  mask === true
    ? [path]
    : Object.entries(mask || {})
        .flatMap(([key, below]) => markedIn(below, `${path}/${key}`))
        .sort();

function comparable({ after, afterUnknown, beforeSensitive, afterSensitive, ...change }) {
  const marks = change.actions[0] === 'no-op' ? undefined : [markedIn(beforeSensitive), markedIn(afterSensitive)];
  // Only the saved plan says which provider block a change goes through.
  return { ...change, providerConfig: undefined, after: withUnknowns(after, afterUnknown), marks };
}

const sorted = (items = []) => items.map((item) => JSON.stringify(item)).sort();

describe.each(SAVED_PLANS)('%s', async (name) => {
  const [saved, json] = await Promise.all(
    ['tfplan', 'plan.json'].map((form) => analysisOf(savedPlanFile(`${name}/${form}`))),
  );
  const [fromSaved, fromJson] = [saved, json].map(({ units }) => units[0].input);

  it.each(['changes', 'drift', 'outputs'])('has the same %s', (section) => {
    const [read] = readFiles([savedPlanFile(`${name}/tfplan`)]).inputs;
    addSchemaMarks(read, read.saved, saved.setup.schemas);
    // Terraform 1.3 sorted addresses as strings.
    if (name === 'versions-1-3') read[section].sort((a, b) => (a.address < b.address ? -1 : 1));
    expect(read[section].map(comparable)).toEqual(fromJson[section].map(comparable));
  });

  it('has the same state and relevant attributes', () => {
    const valuesOf = ({ state }) =>
      Object.fromEntries(state.map(({ address, deposed, values }) => [`${address} ${deposed}`, values]));
    expect(valuesOf(fromSaved)).toEqual(valuesOf(fromJson));
    expect(sorted(fromSaved.relevantAttributes)).toEqual(sorted(fromJson.relevantAttributes));
  });

  it('has the same summary and notices', () => {
    // These providers come from Terraform's registry, so only a plan that is not marked complete tells OpenTofu.
    const tool = name.includes('tofu') && name !== 'opentofu-errored' ? 'opentofu' : 'terraform';
    expect(saved.review.sources).toMatchObject([{ ...json.review.sources[0], tool }]);
    const noticesOf = ({ review }) => review.notices.map(({ id, addresses }) => ({ id, addresses }));
    expect(noticesOf(saved)).toEqual(noticesOf(json));
  });

  it('lists the same changes, with no fewer causes, identities and findings', () => {
    const idsOf = (changes) => changes.map(({ id }) => id).sort();
    expect(idsOf(saved.review.changes)).toEqual(idsOf(json.review.changes));
    const toldIn = ({ changes, identities, findings }) => [
      ...changes.filter(({ causes }) => causes.length > 0).map(({ id }) => `cause of ${id}`),
      ...identities.filter(({ access }) => access !== 'same' && access !== 'undecided').map(({ address }) => address),
      ...findings.map(({ id, address }) => `${id} ${address}`),
    ];
    expect(toldIn(saved.review)).toEqual(expect.arrayContaining(toldIn(json.review)));
  });
});
