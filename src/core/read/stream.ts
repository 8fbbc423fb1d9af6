/** The output of `terraform plan -json`: one message a line, with addresses and actions but no values. */
import type { JsonDocument } from '../base/json/parse';
import { isMap, member, stringAt, valueAt, type Value } from '../base/json/value';
import { outputInstance } from './address';
import { blankChange } from './change';
import { Draft } from './draft';
import { namedEntriesOf, textOf } from './fields';
import type { Input, InputChange } from '../model/input';
import type { Tally } from './tally';
import { leadingAddress } from './text/address';

export function isStreamMessage(json: JsonDocument): boolean {
  return json.head(9) === '{"@level"' || json.has('@level');
}

const ACTIONS = new Map([
  ['noop', ['no-op']],
  ['move', ['no-op']],
  ['import', ['no-op']],
  ['replace', ['delete', 'create']],
  ['remove', ['forget']],
]);

const REASONS = new Map([
  ['cannot_update', 'replace_because_cannot_update'],
  ['tainted', 'replace_because_tainted'],
  ['requested', 'replace_by_request'],
  ['replace_triggered_by', 'replace_by_triggers'],
]);

const VERBS = { add: 'add', change: 'change', remove: 'destroy', import: 'import', forget: 'forget' };

/** Gathers one Input for each run in the stream. Runs of other commands, such as `init -json`, give none. */
export class StreamReader {
  readonly #drafts = new Set<Draft>();
  #draft = new Draft();

  add(message: Value): void {
    const type = stringAt(message, 'type');
    if (type === 'version') this.#draft = startOf(message);
    else if (type && take(this.#draft, type, message)) this.#drafts.add(this.#draft);
  }

  addGap(): void {
    this.#draft.hasGap = true;
  }

  inputs(): Input[] {
    return Array.from(this.#drafts, (draft) => draft.toInput('stream'));
  }
}

function startOf(message: Value): Draft {
  const draft = new Draft();
  draft.tool = member(message, 'tofu') ? 'opentofu' : 'terraform';
  draft.version = stringAt(message, 'tofu') ?? stringAt(message, 'terraform');
  return draft;
}

/** Tells whether the message shows that a plan is being made. */
function take(draft: Draft, type: string, message: Value): boolean {
  const add = (list: InputChange[], change: InputChange | undefined): void => {
    if (change) list.push(change);
    else draft.hasGap = true;
  };
  if (type === 'planned_change') add(draft.changes, changeOf(member(message, 'change')));
  else if (type === 'resource_drift') add(draft.drift, changeOf(member(message, 'change')));
  else if (type === 'planned_action_invocation') add(draft.changes, invocationOf(member(message, 'invocation')));
  else if (type === 'outputs') for (const output of outputsOf(message)) draft.outputs.push(output);
  else if (type === 'change_summary') draft.summary ??= tallyOf(member(message, 'changes'));
  else if (type === 'diagnostic') return takeDiagnostic(draft, member(message, 'diagnostic'));
  else if (type === 'apply_start') draft.isApplying ||= draft.summary !== undefined;
  else return type === 'refresh_start';
  return true;
}

function takeDiagnostic(draft: Draft, diagnostic: Value | undefined): boolean {
  const text = (key: string): string => stringAt(diagnostic, key) ?? '';
  const isError = text('severity') === 'error';
  if (isError) draft.fail();
  else draft.warnings.push({ summary: text('summary'), detail: text('detail'), address: text('address'), count: 1 });
  return isError;
}

function changeOf(change: Value | undefined): InputChange | undefined {
  const instance = leadingAddress(stringAt(change, 'resource', 'addr') ?? '');
  if (!instance) return undefined;
  const reason = stringAt(change, 'reason');
  const importing = member(change, 'importing');
  // OpenTofu's stream has no word for a replacement that keeps the old object. Only the reason shows it.
  const keepsOldObject = stringAt(change, 'action') === 'noop' && REASONS.has(reason ?? '');
  return Object.assign(blankChange(instance, keepsOldObject ? ['forget', 'create'] : actionsOf(change)), {
    reason: reason && (REASONS.get(reason) ?? reason),
    previousAddress: stringAt(change, 'previous_resource', 'addr'),
    importing: isMap(importing) ? { id: textOf(importing.id) } : undefined,
  });
}

function invocationOf(invocation: Value | undefined): InputChange | undefined {
  const instance = leadingAddress(stringAt(invocation, 'action_addr', 'addr') ?? '');
  const triggeredBy = textOf(valueAt(invocation, ['lifecycle_trigger', 'triggering_resource', 'addr']));
  return instance && { ...blankChange(instance, ['invoke']), triggeredBy };
}

/** After an apply the message lists values and no actions. Those are left alone. */
function outputsOf(message: Value): InputChange[] {
  return namedEntriesOf(member(message, 'outputs'), 'outputs')
    .filter(([, output]) => output.action !== undefined)
    .map(([name, output]) => blankChange(outputInstance(name), actionsOf(output)));
}

function actionsOf(change: Value | undefined): string[] {
  const action = stringAt(change, 'action') ?? 'unknown';
  return ACTIONS.get(action) ?? [action];
}

function tallyOf(counts: Value | undefined): Tally {
  const stated = Object.entries(VERBS).map(([key, verb]) => [verb, member(counts, key)] as const);
  return new Map(stated.filter((entry): entry is [string, number] => typeof entry[1] === 'number'));
}
