/** The file of `terraform plan -out`, from Terraform 1.0 on, and OpenTofu's. */
import { decodeText } from '../../base/decode';
import { MAX_DEPTH } from '../../base/json/embedded';
import { openJsonAt } from '../../base/json/parse';
import { refuseIfTooDeep } from '../../base/limits';
import { Refusal } from '../../base/refusal';
import type { Input, InputChange } from '../../model/input';
import type { SavedPlan } from '../../model/saved-plan';
import { compareStates } from '../state/compare';
import { isRawState, readRawState } from '../state/raw';
import type { Snapshot } from '../state/snapshot';
import { listMembers, unpackMembers } from './archive';
import { ChangeReader } from './changes';
import { BACKEND, PLAN, RELEVANT_ATTRIBUTE, VARIABLE } from './fields';
import { Message } from './message';
import { readModules } from './modules';
import { savedPlanNotices } from './notices';
import { inAddressOrder } from './order';
import { damaged, unsupported } from './refusals';
import { readPath, readValue } from './values';

export { isZip } from './archive';

const FORMAT_VERSION = 3;
const REFRESH_ONLY = 2;
const OPENTOFU_HOST = 'registry.opentofu.org/';

type Members = Map<string, Uint8Array>;

export function readSavedPlan(zip: Uint8Array): Input {
  const names = listMembers(zip);
  // A CI system's artifact is often a zip around a file that is itself named `tfplan`.
  if (!names.includes('tfplan') || !names.includes('tfstate'))
    throw new Refusal('This is a zip archive, and not a saved plan. Unpack it, and give the plan that it holds.');
  const members = unpackMembers(zip);
  const plan = new Message(members.get('tfplan'));
  const version = plan.text(PLAN.toolVersion);
  const isFrom = refuseUnknownFormat(plan, version);
  const state = stateIn(members, 'tfstate');
  const tool = isOpenTofu(plan, members, state, isFrom(8)) ? 'opentofu' : 'terraform';

  const reader = new ChangeReader(tool, state.resources);
  const resourcesIn = (field: number): InputChange[] =>
    inAddressOrder(plan.messages(field).map((entry) => reader.resource(entry)));
  // Dropping a data source from the state changes nothing, and Terraform shows it nowhere.
  const resources = resourcesIn(PLAN.resourceChanges).filter(
    ({ mode, actions }) => mode !== 'data' || actions[0] !== 'delete',
  );
  const defersReads = resources.some(({ actions }) => actions[0] === 'read');
  const listsMoves = plan.number(PLAN.mode) === REFRESH_ONLY;
  return {
    kind: 'plan',
    tool,
    version,
    changes: [
      ...resources,
      ...plan.messages(PLAN.invocations).map((entry) => reader.invocation(entry)),
      ...inAddressOrder(plan.messages(PLAN.deferredChanges).map((entry) => reader.deferred(entry, 'resource'))),
      ...plan.messages(PLAN.deferredInvocations).map((entry) => reader.deferred(entry, 'invocation')),
    ],
    drift: isFrom(1)
      ? resourcesIn(PLAN.drift).filter(({ actions }) => listsMoves || actions[0] !== 'no-op')
      : driftBetween(stateIn(members, 'tfstate-prev'), state),
    outputs: inAddressOrder(plan.messages(PLAN.outputChanges).map((entry) => reader.output(entry))),
    listsAllDrift: true,
    state: state.resources,
    relevantAttributes: isFrom(2) ? relevantAttributesOf(plan) : undefined,
    notices: savedPlanNotices(plan, isFrom(3)),
    saved: { ...beyondJson(plan, members, defersReads), hasSchemaMarks: isFrom(8) },
  };
}

/** Gives a test of whether the tool is at least 1.MINOR. */
function refuseUnknownFormat(plan: Message, version = ''): (minor: number) => boolean {
  const format = plan.number(PLAN.formatVersion);
  if (format !== FORMAT_VERSION)
    throw unsupported(`The saved plan has format version ${format}, and Plansift reads version ${FORMAT_VERSION}.`);
  const [major = 0, minor = 0] = version.split('.').map((part) => parseInt(part));
  if (!(major >= 1)) throw unsupported('The saved plan comes from a Terraform older than 1.0.');
  return (least) => major > 1 || minor >= least;
}

function stateIn(members: Members, name: string, onlyMode?: 'data'): Snapshot {
  const json = openJsonAt(members.get(name) ?? new Uint8Array(), 0);
  if ('faultAt' in json) throw damaged();
  if (!isRawState(json)) throw unsupported('The state in the saved plan has a version that Plansift does not know.');
  const state = readRawState(json, onlyMode);
  if (json.depth > MAX_DEPTH) for (const { values } of state.resources) refuseIfTooDeep(values);
  return state;
}

/** No field names the tool. Terraform from 1.8 says that a plan is complete, unless it has a reason not to. */
function isOpenTofu(plan: Message, members: Members, state: Snapshot, writesComplete: boolean): boolean {
  if (plan.has(PLAN.applyable) || plan.has(PLAN.complete)) return false;
  const lockFile = decodeText(members.get('.terraform.lock.hcl') ?? new Uint8Array());
  if (state.tool === 'opentofu' || lockFile.includes(OPENTOFU_HOST) || plan.has(PLAN.excludes)) return true;
  return writesComplete && ![PLAN.errored, PLAN.targets, PLAN.deferredChanges].some(plan.has, plan);
}

/** Terraform 1.0 stores no drift, and finds it as this does. */
function driftBetween(lastRun: Snapshot, refreshed: Snapshot): InputChange[] {
  const drifted = compareStates(lastRun, refreshed).changes.filter(
    ({ mode, deposed, before, actions }) => mode === 'managed' && !deposed && before !== null && actions[0] !== 'no-op',
  );
  return inAddressOrder(drifted).map((change) => ({ ...change, actions: [change.after ? 'update' : 'delete'] }));
}

function relevantAttributesOf(plan: Message): Input['relevantAttributes'] {
  if (!plan.has(PLAN.relevantAttributes)) return undefined;
  return plan.messages(PLAN.relevantAttributes).map((entry) => ({
    resource: entry.text(RELEVANT_ATTRIBUTE.resource) ?? '',
    attribute: readPath(entry.message(RELEVANT_ATTRIBUTE.path)),
  }));
}

function beyondJson(plan: Message, members: Members, defersReads: boolean): Omit<SavedPlan, 'hasSchemaMarks'> {
  const variables = plan.messages(PLAN.variables);
  return {
    modules: readModules(members),
    variables: new Map(
      variables.map((entry) => [entry.text(VARIABLE.name) ?? '', readValue(entry.message(VARIABLE.value))]),
    ),
    lastReads: defersReads ? stateIn(members, 'tfstate-prev', 'data').resources : [],
    workspace: plan.message(plan.has(PLAN.stateStore) ? PLAN.stateStore : PLAN.backend).text(BACKEND.workspace),
    timestamp: plan.text(PLAN.timestamp),
  };
}
