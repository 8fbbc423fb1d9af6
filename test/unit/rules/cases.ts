/** Runs a table of small changes, each with the verdict that it deserves. */
import { expect, test } from 'vitest';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

export const json = JSON.stringify;
export const UNKNOWN = Symbol('known after apply');
export const [REAL, LIKELY, NOISE] = ['real', 'likely-noise', 'noise'];

/** `spec[].template.x`: a step that ends in `[]` is a list of one block. A backslash keeps a dot in a key. */
function nest(path, value) {
  return path.split(/(?<!\\)\./).reduceRight((inner, step) => {
    const key = step.replace('[]', '').replaceAll('\\', '');
    return { [key]: step.endsWith('[]') ? [inner] : inner };
  }, value);
}

function mapLeaves(value, change) {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (typeof value !== 'object' || value === null) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}

function configurationOf(type, expressions, provider = {}) {
  const key = type.split('_')[0];
  const block = { address: `${type}.it`, mode: 'managed', type, name: 'it', provider_config_key: key, expressions };
  return { provider_config: { [key]: { name: key, expressions: provider } }, root_module: { resources: [block] } };
}

function stateFile(name, serial, { type, provider_name }, attributes) {
  const provider = `provider["${provider_name}"]`;
  const resources = [{ mode: 'managed', type, name: 'it', provider, instances: [{ attributes }] }];
  const state = { version: 4, terraform_version: '1.9.8', serial, lineage: 'one', outputs: {}, resources };
  return { name, bytes: new TextEncoder().encode(json(state)) };
}

function filesOf(mode, type, before, after, { expressions, provider }) {
  const entry = resource(`${type}.it`, {
    before,
    after: mapLeaves(after, (leaf) => (leaf === UNKNOWN ? undefined : leaf)),
    unknown: mapLeaves(after, (leaf) => leaf === UNKNOWN),
  });
  if (mode === 'states') return [stateFile('old.tfstate', 1, entry, before), stateFile('new.tfstate', 2, entry, after)];
  const rest = expressions && { configuration: configurationOf(type, expressions, provider) };
  return [mode === 'drift' ? planFile([], { ...rest, resource_drift: [entry] }) : planFile([entry], rest)];
}

/**
 * Each row is `[verdict, 'TYPE PATH', old value, new value, options]`, and is tried in each of `modes`. Without a path
 * the values are whole resources. `options.same` holds attributes of both sides.
 */
export function expectVerdicts(modes, rows) {
  for (const [verdict, place, old, next, options = {}] of rows) {
    const [type, path] = place.split(' ');
    const [before, after] = [old, next].map((value) => ({
      id: 'it',
      ...options.same,
      ...(path ? nest(path, value) : value),
    }));
    test(`${place} is ${verdict}: ${json(next)?.slice(0, 60) ?? ''}`, async () => {
      for (const mode of modes) {
        const { changes } = await reviewOf(...filesOf(mode, type, before, after, options));
        expect(changes[0].verdict, mode).toBe(verdict);
      }
    });
  }
}
