/** A policy newly allows everyone, or a firewall newly admits the whole internet. */
import type { JudgedUnit } from '../analysis';
import { remember } from '../../base/collections';
import { unfoldAction, type Catalogue } from '../../providers/aws/iam/catalogue';
import { documentAt } from '../../providers/aws/iam/identity/documents';
import { isMarked, resourceOf, type Resource, type Side } from '../../providers/aws/iam/identity/resources';
import { holdsPlaceholder } from '../../base/json/placeholder';
import type { Path } from '../../base/json/value';
import type { Change } from '../../model/review';
import { exposerOf, isCovered, objectOf } from './exposure';
import { isWebOrPing, portsInWords } from './exposure/network';
import { policyExposures } from './exposure/policy';
import type { Exposure } from './exposure/types';
import type { Finding } from '../../model/finding';
import { inWords, newly } from './wording';

export function publicAccess(unit: JudgedUnit, catalogue: Catalogue | undefined): Finding[] {
  const findings: Finding[] = [];
  const pools = new Map<string, Map<string, Exposure[]>>();
  for (const [source, change] of unit.changes) {
    if (source.mode !== 'managed' || source.after === null || change.verdict !== 'real') continue;
    const exposer = exposerOf(source.type);
    const paths = widenedPolicies(change);
    if (!exposer && paths.length === 0) continue;
    const resource = resourceOf(unit, source);
    const exposures = exposuresOf(resource, 'after', paths);
    if (exposures.length === 0 || !oldPoliciesShown(resource, paths)) continue;
    const pool = remember(pools, change.section, () => exposuresByObject(unit, change.section === 'drift'));
    const object = objectOf(exposer, resource.after);
    const ofObject = object === undefined ? undefined : pool.get(object);
    // What a rule opened on one group was not open on the other that it now turns to.
    const turns = ofObject !== undefined && (objectOf(exposer, resource.before) ?? object) !== object;
    const earlier = [...(turns ? [] : exposuresOf(resource, 'before', paths)), ...(ofObject ?? [])];
    const fresh = exposures.filter((exposure) => !isCovered(exposure, earlier));
    const sensitive = isMarked(resource) || paths.some((path) => documentAt(resource, 'after', path).sensitive);
    if (fresh.length > 0) findings.push(describe(change, fresh, sensitive, catalogue));
  }
  return findings;
}

function widenedPolicies({ policies = [] }: Change): Path[] {
  return policies
    .filter(
      ({ kind, access }) => (kind === 'resource' || kind === 'trust') && access !== 'same' && access !== 'narrower',
    )
    .map(({ path }) => path);
}

/** Plan text does not print a policy that was sensitive, so nobody can say what is new in its successor. */
function oldPoliciesShown(resource: Resource, paths: Path[]): boolean {
  return paths
    .map((path) => documentAt(resource, 'before', path))
    .every(({ text, sensitive }) => text !== undefined || !sensitive || resource.unit.input.kind !== 'text');
}

function exposuresOf(resource: Resource, side: Side, policyPaths: Path[]): Exposure[] {
  return [
    ...(exposerOf(resource.instance.type)?.read(resource[side]) ?? []),
    ...policyPaths.flatMap((path) => policyExposures(documentAt(resource, side, path).text)),
  ];
}

/** What each object exposed at the start, by any of the resources that describe it: now, or else in the stored state. */
function exposuresByObject({ input }: JudgedUnit, stored: boolean): Map<string, Exposure[]> {
  const resources = new Map(input.state.map(({ address, type, mode, values }) => [address, { type, mode, values }]));
  for (const { address, type, mode, before } of [...input.changes, ...(stored ? input.drift : [])]) {
    if (before !== null) resources.set(address, { type, mode, values: before });
  }
  const pool = new Map<string, Exposure[]>();
  for (const { type, mode, values } of resources.values()) {
    const exposer = mode === 'managed' ? exposerOf(type) : undefined;
    const object = objectOf(exposer, values);
    if (exposer && object !== undefined) remember(pool, object, () => []).push(...exposer.read(values));
  }
  return pool;
}

function describe(
  change: Change,
  exposures: Exposure[],
  sensitive: boolean,
  catalogue: Catalogue | undefined,
): Finding {
  const ports = exposures.filter((each) => each.kind === 'ports');
  const actions = [...new Set(exposures.flatMap((each) => (each.kind === 'action' ? each.action : [])))];
  const actionNames = actions.map((action) => actionInWords(action, catalogue));
  const settings = exposures.filter((each) => each.kind === 'setting');
  const named = (names: string[], otherwise: string): string =>
    sensitive || names.some(holdsPlaceholder) ? otherwise : inWords(names);
  const deeds = [
    ...(ports.length > 0 ? [`admits ${named(ports.map(portsInWords), 'traffic')} from the whole internet`] : []),
    ...(actions.length > 0 ? [`allows everyone ${named(actionNames, 'access')}`] : []),
    ...settings.map(({ does, detail }) => (detail && !sensitive ? `${does} (${detail})` : does)),
  ];
  const mild = actions.length === 0 && ports.every(isWebOrPing) && settings.every((each) => each.mild);
  return {
    id: 'public-access',
    address: change.address,
    unit: change.unit,
    severity: mild ? 'medium' : 'critical',
    title: ports.length > 0 ? 'A firewall opens to the internet' : 'A resource becomes public',
    message: newly(change, inWords(deeds)),
    fix: {
      text:
        ports.length > 0
          ? 'Unless it is meant to be public, admit only the address ranges or groups that need it.'
          : 'Unless it is meant to be public, name the principals or networks that need it.',
    },
    changeIds: [change.id],
  };
}

function actionInWords(action: string, catalogue: Catalogue | undefined): string {
  if (action === '*') return 'every action';
  const covered = catalogue ? unfoldAction(action, catalogue) : [];
  const name = covered.find((each) => each.name.toLowerCase() === action)?.name ?? action;
  return covered.length > 0 ? `${name} (${[...new Set(covered.map(({ level }) => level))].join(', ')})` : name;
}
