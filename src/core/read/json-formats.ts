/** Tells JSON documents apart by their keys. */
import { MAX_DEPTH } from '../base/json/embedded';
import type { JsonDocument } from '../base/json/parse';
import { member } from '../base/json/value';
import { refuseIfTooDeep } from '../base/limits';
import { Refusal } from '../base/refusal';
import type { Content } from './content';
import { isPlan, readPlan } from './plan-json';
import { ENCRYPTED, NEXT_STEP, REMOTE_PLAN, OtherContent } from './refusals';
import { isLegacyState, readLegacyState } from './state/legacy';
import { isRawState, readRawState } from './state/raw';
import { isShownState, readShownState } from './state/shown';
import type { Snapshot } from './state/snapshot';

interface Format {
  matches(json: JsonDocument): boolean;
  read(json: JsonDocument): Content;
}

const withKeys =
  (...keys: string[]) =>
  (json: JsonDocument): boolean =>
    keys.every(json.has, json);

const FORMATS: Format[] = [
  { matches: withKeys('encrypted_data'), read: refuse(ENCRYPTED) },
  { matches: withKeys('remote_plan_format'), read: refuse(REMOTE_PLAN) },
  { matches: isPlan, read: (json) => ({ kind: 'plan', input: readPlan(json) }) },
  { matches: isRawState, read: asState(readRawState) },
  { matches: isShownState, read: asState(readShownState) },
  { matches: isLegacyState, read: asState(readLegacyState) },
  { matches: withKeys('format', 'changes', 'notices'), read: (json) => ({ kind: 'review', document: json.whole() }) },
  { matches: withKeys('provider_schemas'), read: readSchemas },
];

const LOOK_ALIKES: [matches: (json: JsonDocument) => boolean, message: string][] = [
  [withKeys('valid', 'diagnostics'), `This is the output of \`validate -json\`, not a plan or a state. ${NEXT_STEP}`],
  [
    withKeys('version', 'backend'),
    'This file only points to a backend, and is not a state. Get the state with `terraform state pull > state.json`.',
  ],
  [
    withKeys('version', 'serial'),
    'This state has a version that Plansift does not read (it reads 3 and 4). Convert it with `terraform show -json`.',
  ],
  [withKeys('resource'), `This is a configuration, not a plan or a state. ${NEXT_STEP}`],
  [isOutputs, `This is the output of \`output -json\`, not a plan or a state. ${NEXT_STEP}`],
];

export function readJson(json: JsonDocument): Content | undefined {
  return FORMATS.find((format) => format.matches(json))?.read(json);
}

export function unknownJson(json: JsonDocument): Refusal {
  const [, message] = LOOK_ALIKES.find(([matches]) => matches(json)) ?? [];
  return new OtherContent(message ?? `This JSON is neither a plan nor a state. ${NEXT_STEP}`);
}

function readSchemas(json: JsonDocument): Content {
  const providers = json.member('provider_schemas') ?? null;
  if (json.depth > MAX_DEPTH) refuseIfTooDeep(providers);
  return { kind: 'schemas', providers };
}

function isOutputs(json: JsonDocument): boolean {
  const [first] = json.keys();
  return first !== undefined && typeof member(json.member(first), 'sensitive') === 'boolean';
}

function refuse(message: string): () => never {
  return () => {
    throw new Refusal(message);
  };
}

function asState(read: (json: JsonDocument) => Snapshot): Format['read'] {
  return (json) => {
    const snapshot = read(json);
    if (json.depth > MAX_DEPTH) {
      for (const { values, sensitive } of snapshot.resources) refuseIfTooDeep([values, sensitive ?? null], 2);
      for (const { value } of snapshot.outputs.values()) refuseIfTooDeep(value, 0);
    }
    return { kind: 'state', snapshot };
  };
}
