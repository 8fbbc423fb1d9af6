/** The output of `terraform show -json PLAN`, from 0.12 on, and OpenTofu's. */
import { MAX_DEPTH } from '../base/json/embedded';
import type { JsonDocument } from '../base/json/parse';
import { isMap, member, stringAt, valueAt, type Path, type Value, type ValueMap } from '../base/json/value';
import { refuseIfTooDeep } from '../base/limits';
import type { Input, InputChange, Instance } from '../model/input';
import { addressOf, modeOf, outputInstance, providerOf } from './address';
import { blankChange } from './change';
import { readConfiguration, readVariables } from './configuration-json';
import { entriesOf, indexOf, malformed, namedEntriesOf, refuseUnknownVersion, stringsOf, textOf } from './fields';
import { planNotices } from './plan-notices';
import { shownResources } from './state/shown';

const PLAN_KEYS = ['planned_values', 'resource_changes', 'resource_drift', 'output_changes', 'action_invocations'];

/** Room for the modules and blocks around a constant in `configuration`. */
const LEVELS_ABOVE_CONSTANTS = 100;

export function isPlan(json: JsonDocument): boolean {
  return PLAN_KEYS.some(json.has, json) || (json.has('format_version') && json.has('errored'));
}

/** `planned_values` repeats the changes, so it is not parsed while they are there. */
export function readPlan(json: JsonDocument): Input {
  refuseUnknownVersion(json.member('format_version'));
  const entries = (field: string): ValueMap[] => entriesOf(json.member(field), field);
  const resources = entries('resource_changes');
  const deferred = [
    ...entries('deferred_changes').map((entry) => putOff(entry, resourceChange(entry.resource_change))),
    ...entries('deferred_action_invocations').map((entry) => putOff(entry, invocation(entry.action_invocation))),
  ];
  const configuration = json.member('configuration');
  const variables = json.member('variables');
  const stored = member(json.member('prior_state'), 'values');
  const input: Input = {
    kind: 'plan',
    tool: isOpenTofu(resources, configuration) ? 'opentofu' : 'terraform',
    version: textOf(json.member('terraform_version')),
    changes: [...resources.map(resourceChange), ...entries('action_invocations').map(invocation), ...deferred],
    drift: entries('resource_drift').map(resourceChange),
    outputs: namedEntriesOf(json.member('output_changes'), 'output_changes').map(([name, change]) =>
      changeOf(outputInstance(name), isMap(change.change) ? change.change : change),
    ),
    listsAllDrift: true,
    state: shownResources(stored),
    configuration: readConfiguration(configuration),
    variables: readVariables(variables),
    relevantAttributes: json.has('relevant_attributes')
      ? entries('relevant_attributes').map(relevantAttribute)
      : undefined,
    notices: [],
  };
  input.notices = planNotices(json, input);
  markOldOutputs(input, json, stored);
  if (json.depth > MAX_DEPTH) refuseDeepValues(input, configuration, variables);
  return input;
}

/** Before 0.15 a change has no masks. Only an output's declaration and its stored values say that it is sensitive. */
function markOldOutputs({ outputs, configuration }: Input, json: JsonDocument, stored: Value | undefined): void {
  const unmasked = outputs.filter((output) => (output.beforeSensitive ?? output.afterSensitive) === undefined);
  if (unmasked.length === 0) return;
  const holders = [json.member('planned_values'), stored];
  for (const output of unmasked) {
    const isDeclared = configuration?.root.outputs.get(output.name)?.sensitive;
    if (isDeclared || holders.some((holder) => valueAt(holder, ['outputs', output.name, 'sensitive']) === true))
      output.beforeSensitive = output.afterSensitive = true;
  }
}

function resourceChange(entry: Value | undefined): InputChange {
  if (!isMap(entry) || !isMap(entry.change)) throw malformed('change');
  const change = changeOf(instanceOf(entry, modeOf(textOf(entry.mode))), entry.change);
  change.reason = textOf(entry.action_reason);
  if (entry.previous_address !== entry.address) change.previousAddress = textOf(entry.previous_address);
  return change;
}

function instanceOf(entry: ValueMap, mode: Instance['mode']): Instance {
  const type = textOf(entry.type) ?? '';
  const instance: Instance = {
    address: textOf(entry.address) ?? '',
    deposed: textOf(entry.deposed),
    module: textOf(entry.module_address) ?? '',
    mode,
    type,
    name: textOf(entry.name) ?? '',
    index: indexOf(entry.index),
    provider: providerOf(textOf(entry.provider_name), type),
  };
  if (!instance.address && !(type && instance.name)) throw malformed('address');
  instance.address ||= addressOf(instance);
  return instance;
}

function changeOf(instance: Instance, change: ValueMap): InputChange {
  const { actions, importing, replace_paths: replacePaths } = change;
  if (!Array.isArray(actions) || stringsOf(actions).length < actions.length) throw malformed('actions');
  return Object.assign(blankChange(instance, actions as string[]), {
    importing: isMap(importing) ? { id: textOf(importing.id) } : undefined,
    replacePaths: Array.isArray(replacePaths) ? replacePaths.map(pathOf) : undefined,
    before: change.before ?? null,
    after: change.after ?? null,
    afterUnknown: change.after_unknown,
    beforeSensitive: change.before_sensitive,
    afterSensitive: change.after_sensitive,
  });
}

function invocation(entry: Value | undefined): InputChange {
  if (!isMap(entry)) throw malformed('action_invocation');
  return {
    ...instanceOf(entry, 'action'),
    actions: ['invoke'],
    triggeredBy: stringAt(entry, 'lifecycle_action_trigger', 'triggering_resource_address'),
    before: null,
    after: entry.config_values ?? {},
    afterUnknown: entry.config_unknown,
    beforeSensitive: false,
    afterSensitive: entry.config_sensitive,
  };
}

function putOff(entry: ValueMap, change: InputChange): InputChange {
  return { ...change, deferred: textOf(entry.reason) ?? 'unknown' };
}

/** A step that is neither a key nor an index (a set's member) ends the path at its container. */
function pathOf(steps: Value | undefined): Path {
  const list = Array.isArray(steps) ? steps : [steps];
  const end = list.findIndex((step) => indexOf(step) === undefined);
  return (end < 0 ? list : list.slice(0, end)) as Path;
}

function relevantAttribute(entry: ValueMap): { resource: string; attribute: Path } {
  return { resource: textOf(entry.resource) ?? '', attribute: pathOf(entry.attribute) };
}

function isOpenTofu(resources: ValueMap[], configuration: Value | undefined): boolean {
  const providers = member(configuration, 'provider_config');
  const isTofuHost = (source: Value | undefined): boolean => !!textOf(source)?.startsWith('registry.opentofu.org/');
  return (
    resources.some((entry) => isTofuHost(entry.provider_name)) ||
    (isMap(providers) && Object.values(providers).some((provider) => isTofuHost(member(provider, 'full_name'))))
  );
}

function refuseDeepValues(input: Input, configuration: Value | undefined, variables: Value | undefined): void {
  for (const change of [...input.changes, ...input.drift, ...input.outputs]) {
    const { before, after, afterUnknown, beforeSensitive, afterSensitive } = change;
    for (const holder of [before, after, afterUnknown, beforeSensitive, afterSensitive])
      refuseIfTooDeep(holder, change.mode === 'output' ? 0 : 1);
  }
  for (const { values, sensitive } of input.state) refuseIfTooDeep([values, sensitive ?? null], 2);
  refuseIfTooDeep(variables, 2);
  refuseIfTooDeep(configuration, LEVELS_ABOVE_CONSTANTS);
}
