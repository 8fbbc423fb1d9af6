/** The plan's resource changes, output changes and action invocations. */
import { remember } from '../../base/collections';
import { withMark, type Mask } from '../../base/json/mask';
import { exactDigits } from '../../base/json/placeholder';
import { member, type Value } from '../../base/json/value';
import type { Input, InputChange, Instance, StateResource } from '../../model/input';
import { addressOf, objectKey, outputInstance, providerOf } from '../address';
import { blankChange } from '../change';
import { leadingAddress } from '../text/address';
import * as FIELD from './fields';
import type { Message } from './message';
import { damaged, unsupported } from './refusals';
import { readPath, readValue, splitUnknowns, type IsNumberAt } from './values';

const ACTIONS = new Map([
  [0, ['no-op']],
  [1, ['create']],
  [2, ['read']],
  [3, ['update']],
  [5, ['delete']],
  [6, ['delete', 'create']],
  [7, ['create', 'delete']],
  [8, ['forget']],
]);

const OWN_ACTIONS = {
  terraform: new Map([[9, ['create', 'forget']]]),
  opentofu: new Map([
    [9, ['open']],
    [10, ['forget', 'create']],
  ]),
};

const REASONS = [
  undefined,
  'replace_because_tainted',
  'replace_by_request',
  'replace_because_cannot_update',
  'delete_because_no_resource_config',
  'delete_because_wrong_repetition',
  'delete_because_count_index',
  'delete_because_each_key',
  'delete_because_no_module',
  'replace_by_triggers',
  'read_because_config_unknown',
  'read_because_dependency_pending',
  'delete_because_no_move_target',
  'read_because_check_nested',
];

const OPENTOFU_REASONS = [
  ...REASONS,
  'delete_because_enabled_false',
  'forgot_because_lifecycle_destroy_in_state',
  'forgot_because_lifecycle_destroy_in_config',
];

const DEFERRAL_REASONS = [
  'unknown',
  'instance_count_unknown',
  'resource_config_unknown',
  'provider_config_unknown',
  'absent_prereq',
  'deferred_prereq',
];

export class ChangeReader {
  readonly #tool: Input['tool'];
  readonly #state: StateResource[];
  readonly #stored: Map<string, StateResource>;
  readonly #numeric = new Map<string, boolean>();

  constructor(tool: Input['tool'], state: StateResource[]) {
    this.#tool = tool;
    this.#state = state;
    this.#stored = new Map(state.map((resource) => [objectKey(resource), resource]));
  }

  resource(entry: Message): InputChange {
    const { change: changeField, deposed, previousAddress, provider, reason, replacePaths } = FIELD.RESOURCE_CHANGE;
    if (!entry.has(changeField)) throw damaged();
    const instance = instanceAt(addressIn(entry), entry.text(provider));
    instance.deposed = entry.text(deposed);
    const change = this.#change(instance, entry.message(changeField));
    change.reason = (this.#tool === 'opentofu' ? OPENTOFU_REASONS : REASONS)[entry.number(reason)];
    if (entry.text(previousAddress) !== instance.address) change.previousAddress = entry.text(previousAddress);
    if (entry.has(replacePaths)) change.replacePaths = entry.messages(replacePaths).map(readPath);
    return change;
  }

  output(entry: Message): InputChange {
    const { change: changeField, name, sensitive } = FIELD.OUTPUT_CHANGE;
    const change = this.#change(outputInstance(entry.text(name) ?? ''), entry.message(changeField));
    if (entry.flag(sensitive)) change.beforeSensitive = change.afterSensitive = true;
    return change;
  }

  invocation(entry: Message): InputChange {
    const { address, config, provider, resourceTrigger, sensitive } = FIELD.INVOCATION;
    const value = entry.has(config) ? (readValue(entry.message(config)) ?? {}) : {};
    const { known, unknown } = splitUnknowns(value);
    return Object.assign(blankChange(instanceAt(entry.text(address) ?? '', entry.text(provider)), ['invoke']), {
      triggeredBy: entry.message(resourceTrigger).text(FIELD.RESOURCE_TRIGGER.address),
      after: known,
      afterUnknown: unknown,
      beforeSensitive: false,
      afterSensitive: maskOf(value, entry.messages(sensitive)),
    });
  }

  deferred(entry: Message, kind: 'resource' | 'invocation'): InputChange {
    const reason = entry.message(FIELD.DEFERRED_ENTRY.deferral).number(FIELD.DEFERRAL.reason);
    const change = this[kind](entry.message(FIELD.DEFERRED_ENTRY.entry));
    return { ...change, deferred: DEFERRAL_REASONS[reason] ?? 'unknown' };
  }

  #change(instance: Instance, message: Message): InputChange {
    const action = message.number(FIELD.CHANGE.action);
    const actions =
      ACTIONS.get(action) ?? OWN_ACTIONS[instance.mode === 'ephemeral' ? 'opentofu' : this.#tool].get(action);
    if (!actions) throw unsupported(`The saved plan has an action that Plansift does not know (number ${action}).`);
    const change = blankChange(instance, [...actions]);
    if (instance.mode === 'ephemeral') return change;

    // Most entries are no-ops, whose one value the state has already.
    const stored = actions[0] === 'no-op' && instance.mode === 'managed' && this.#stored.get(objectKey(instance));
    const isNumberAt: IsNumberAt = (names) => this.#isNumberAt(instance.type, names);
    const values = stored
      ? [stored.values]
      : message.messages(FIELD.CHANGE.values).map((value) => readValue(value, isNumberAt));
    const [before, after] = sidesOf(actions.join(), values);
    const { known, unknown } = stored ? { known: after, unknown: false } : splitUnknowns(after);
    change.before = before;
    change.after = known;
    change.afterUnknown = unknown;
    change.beforeSensitive = maskOf(before, message.messages(FIELD.CHANGE.beforeSensitive));
    change.afterSensitive = maskOf(after, message.messages(FIELD.CHANGE.afterSensitive));
    if (message.has(FIELD.CHANGE.importing))
      change.importing = { id: message.message(FIELD.CHANGE.importing).text(FIELD.IMPORTING.id) };
    return change;
  }

  /** Only the provider's schema tells 0.1 from "0.1" in the plan, but the state is JSON and does. */
  #isNumberAt(type: string, names: string[]): boolean {
    return remember(this.#numeric, JSON.stringify([type, names]), () =>
      this.#state.some((resource) => resource.type === type && holdsNumber(resource.values, names)),
    );
  }
}

function addressIn(entry: Message): string {
  const { isData, module, name, numberKey, stringKey, type } = FIELD.ADDRESS_PARTS;
  return (
    entry.text(FIELD.RESOURCE_CHANGE.address) ??
    addressOf({
      module: entry.text(module) ?? '',
      mode: entry.flag(isData) ? 'data' : 'managed',
      type: entry.text(type) ?? '',
      name: entry.text(name) ?? '',
      index: entry.has(numberKey) ? entry.number(numberKey) : entry.text(stringKey),
    })
  );
}

function instanceAt(address: string, provider: string | undefined): Instance {
  const instance = leadingAddress(address);
  if (instance?.address !== address) throw unsupported('The saved plan has an address that Plansift cannot read.');
  instance.provider = providerOf(provider, instance.type);
  instance.providerConfig = provider;
  return instance;
}

function sidesOf(actions: string, values: Value[]): [before: Value, after: Value] {
  const [first = null, second = null] = values;
  const hasOneValue = ['no-op', 'create', 'delete', 'forget'].includes(actions);
  if (values.length !== (hasOneValue ? 1 : 2))
    throw unsupported('The saved plan has a change whose values Plansift does not understand.');
  if (actions === 'create') return [null, first];
  return [first, actions === 'no-op' ? first : second];
}

function maskOf(value: Value, paths: Message[]): Mask {
  return value !== null && paths.reduce<Mask>((mask, path) => withMark(mask, value, readPath(path)), false);
}

function holdsNumber(value: Value | undefined, names: string[]): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsNumber(item, names));
  const [name, ...rest] = names;
  if (name === undefined) return typeof value === 'number' || exactDigits(value) !== undefined;
  return value !== undefined && holdsNumber(member(value, name), rest);
}
