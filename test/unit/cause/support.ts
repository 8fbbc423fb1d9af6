/** Small plans with a `configuration`. `D` stands for `data.aws_iam_policy_document`. */
import { traceInput } from '../../../src/core/engine/causes/tracer';
import { PROVIDERS } from '../../../src/core/providers';
import { predictorOf } from '../../../src/core/providers/aws/documents/predict';
import { readFiles } from '../../../src/core/read';
import { planFile, policy, resource } from '../../support/plans';

export const D = 'data.aws_iam_policy_document';

/** An expression. Each reference is followed by its prefixes, as Terraform lists them. */
export function refs(...references) {
  const withPrefixes = (reference) => {
    const steps = reference.match(/\.?[\w-]+|\[[^\]]*\]/g);
    const keyedOutput = steps[0] === 'module' && steps[2]?.startsWith('[') && steps.length > 3;
    const shortest = steps[0] === 'data' || keyedOutput ? 3 : 2;
    return Array.from({ length: steps.length - shortest + 1 }, (_, cut) => steps.slice(0, steps.length - cut).join(''));
  };
  return { references: references.flatMap(withPrefixes) };
}

export function block(address, expressions = {}, rest = {}) {
  const [name, type, data] = address.split('.').reverse();
  return { address, mode: data ? 'data' : 'managed', type, name, expressions, ...rest };
}

export const allow = (action) => ({ Effect: 'Allow', Action: action, Resource: '*' });

/** A deferred document that allows one action. */
export function deferred(address, action = 's3:GetObject', { after = {}, unknown = {}, ...rest } = {}) {
  return resource(address, {
    actions: ['read'],
    action_reason: Object.keys(unknown).length ? 'read_because_config_unknown' : 'read_because_dependency_pending',
    after: { statement: action ? [{ actions: [action], resources: ['*'] }] : [], ...after },
    unknown: { id: true, json: true, minified_json: true, ...unknown },
    ...rest,
  });
}

export const consumer = (address) =>
  resource(address, { before: { policy: policy(allow('s3:GetObject')) }, after: {}, unknown: { policy: true } });
export const created = (address) => resource(address, { after: {}, unknown: { id: true, arn: true } });
export const updated = (address) => resource(address, { before: { arn: 'a', n: 1 }, after: { arn: 'a', n: 2 } });
export const unchanged = (address) =>
  resource(address, { before: { arn: 'a' }, after: { arn: 'a' }, actions: ['no-op'] });

export const inside = (module, entry) => ({ ...entry, address: `${module}.${entry.address}`, module_address: module });

/** A prior state of root resources, each with what it depends on. */
export function priorState(dependencies) {
  const resources = Object.entries(dependencies).map(([address, depends_on]) => ({
    ...resource(address),
    values: {},
    depends_on,
  }));
  return { prior_state: { values: { root_module: { resources } } } };
}

export const configuredPlan = (changes, root_module, rest = {}) =>
  planFile(changes, { configuration: { root_module }, ...rest });

/** The tracer of some files, asked by address. */
export function traced(...files) {
  const [input] = readFiles(files).inputs;
  const tracer = traceInput(input, PROVIDERS.part('dataSources'));
  const find = (address, among = [...input.changes, ...input.outputs]) =>
    among.find((each) => each.address === address);
  return {
    input,
    tracer,
    find,
    predict: (address, path = ['policy']) => predictorOf(input).predict(find(address), path),
    cause: (address) => tracer.causeOf(find(address))?.cause,
    roots: (address) => tracer.causeOf(find(address))?.roots.map((root) => root.address),
    isDriftUsed: (address, path) => tracer.isUsed(find(address, input.drift), path),
  };
}

export const tracedPlan = (...args) => traced(configuredPlan(...args));
