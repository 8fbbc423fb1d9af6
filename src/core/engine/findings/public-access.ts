/** A policy or a setting newly lets everyone in. Firewalls and roles have this finding from their domains of access. */
import { flatMapped, remember } from '../../base/collections';
import { holdsPlaceholder } from '../../base/json/placeholder';
import type { Value } from '../../base/json/value';
import { isChange, planIndex } from '../../config/plan-index';
import type { ByResourceType } from '../../model/by-resource-type';
import type { Finding } from '../../model/finding';
import type { Instance } from '../../model/input';
import type { Change } from '../../model/review';
import { isMarked, resourceOf, type Side } from '../access/resource';
import type { JudgedUnit } from '../judge/unit';
import { isCovered, objectOf } from './exposure';
import { guardFinding, liftedGuards } from './exposure/guards';
import { openSettings } from './exposure/settings';
import type { Exposer, Exposure, ExposureKnowledge } from './exposure/types';
import { inWords, newly } from './wording';

export function publicAccess(unit: JudgedUnit, providers: ByResourceType<ExposureKnowledge>): Finding[] {
  const findings: Finding[] = [];
  const pools = new Map<string, Map<string, Exposure[]>>();
  for (const [source, change] of unit.changes) {
    if (source.mode !== 'managed' || source.after === null || change.verdict !== 'real') continue;
    const exposer = providers.of(source.type)?.exposerOf(source.type);
    const resource = resourceOf(unit, source);
    const guards = liftedGuards(resource.before, resource.after);
    if (guards.length > 0) findings.push(guardFinding(change, guards));
    const policies = flatMapped(providers.all, (provider) => provider.inPolicies?.(resource) ?? []);
    const exposuresOn = (side: Side): Exposure[] => [
      ...exposuresIn(source.type, resource[side], providers),
      ...policies.flatMap((each) => each[side] ?? []),
    ];
    const exposures = exposuresOn('after');
    if (exposures.length === 0 || policies.some(({ before }) => !before)) continue;
    const pool = remember(pools, change.section, () => exposuresByObject(unit, change.section === 'drift', providers));
    const object = objectOf(exposer, resource.after);
    const ofObject = object === undefined ? undefined : pool.get(object);
    // What it opened on one object was not open on the other that it now turns to.
    const turns =
      policies.some((each) => each.turns) ||
      (object !== undefined && (objectOf(exposer, resource.before) ?? object) !== object);
    const earlier = [...(turns ? [] : exposuresOn('before')), ...(ofObject ?? [])];
    const fresh = exposures.filter((exposure) => !isCovered(exposure, earlier));
    const sensitive = isMarked(resource) || policies.some((each) => each.sensitive);
    const actionInWords = (action: string): string =>
      providers.all.map((provider) => provider.actionInWords?.(action, unit)).find(Boolean) ?? action;
    const guess = policies.find((each) => each.guess)?.guess;
    if (fresh.length > 0) findings.push(describe(change, fresh, sensitive, actionInWords, guess));
  }
  return findings;
}

/** What a resource's own settings expose. */
export function exposuresIn(type: string, values: Value, providers: ByResourceType<ExposureKnowledge>): Exposure[] {
  const provider = providers.of(type);
  return [...(provider?.exposerOf(type)?.read?.(values) ?? []), ...openSettings(type, values, provider !== undefined)];
}

/** What each object exposed at the start, by any of the resources that describe it: now, or else in the stored state. */
function exposuresByObject(
  { input }: JudgedUnit,
  stored: boolean,
  providers: ByResourceType<ExposureKnowledge>,
): Map<string, Exposure[]> {
  const exposerOf = (type: string): Exposer | undefined => providers.of(type)?.exposerOf(type);
  const resources = new Map<string, Pick<Instance, 'type' | 'mode'> & { values: Value }>();
  for (const entry of [
    ...planIndex(input).ofTypes((type) => exposerOf(type) !== undefined),
    ...(stored ? input.drift : []),
  ]) {
    const values = isChange(entry) ? entry.before : entry.values;
    if (values !== null) resources.set(entry.address, { type: entry.type, mode: entry.mode, values });
  }
  const pool = new Map<string, Exposure[]>();
  for (const { type, mode, values } of resources.values()) {
    const exposer = mode === 'managed' ? exposerOf(type) : undefined;
    const object = objectOf(exposer, values);
    if (exposer && object !== undefined) remember(pool, object, () => []).push(...exposuresIn(type, values, providers));
  }
  return pool;
}

function describe(
  change: Change,
  exposures: Exposure[],
  sensitive: boolean,
  actionInWords: (action: string) => string,
  guess: string | undefined,
): Finding {
  const actions = [...new Set(exposures.flatMap((each) => (each.kind === 'action' ? each.action : [])))];
  const actionNames = actions.map(actionInWords);
  const settings = exposures.filter((each) => each.kind === 'setting');
  const named = (names: string[], otherwise: string): string =>
    sensitive || names.some(holdsPlaceholder) ? otherwise : inWords(names);
  const deeds = [
    ...(actions.length > 0 ? [`allows everyone ${named(actionNames, 'access')}`] : []),
    ...settings.map(({ does, detail }) => (detail && !sensitive ? `${does} (${detail})` : does)),
  ];
  const mild = actions.length === 0 && settings.every((each) => each.mild);
  return {
    id: 'public-access',
    address: change.address,
    unit: change.unit,
    severity: mild ? 'medium' : 'critical',
    title: 'A resource becomes public',
    message: newly(change, inWords(deeds), guess),
    fix: { text: 'Unless it is meant to be public, name the principals or networks that need it.' },
    changeIds: [change.id],
  };
}
