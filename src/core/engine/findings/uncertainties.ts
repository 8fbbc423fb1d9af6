/** Where a value that is unknown could earn a change a finding. Only a strict gate asks. */
import { marksAnything } from '../../base/json/mask';
import { readable, UNKNOWN } from '../../base/json/placeholder';
import { isMap, type Path, type Value } from '../../base/json/value';
import { pathText } from '../../base/words';
import { planIndex } from '../../config/plan-index';
import { domainOf, type Identity } from '../../model/access';
import type { ByResourceType } from '../../model/by-resource-type';
import { tells } from '../../model/capabilities';
import { markedPaths } from '../../model/change';
import type { FindingId, Uncertainty } from '../../model/finding';
import type { InputChange } from '../../model/input';
import type { Change } from '../../model/review';
import { resourceOf } from '../access/resource';
import type { JudgedUnit } from '../judge/unit';
import type { DataStores } from './data-loss/stores';
import type { ExposureKnowledge } from './exposure/types';
import { exposuresIn } from './public-access';

/** Looks for the answers of one unit that an unknown or a guess could change. */
export type UncertaintyCheck = (unit: JudgedUnit, identities: Identity[]) => Uncertainty[];

export function uncertain(id: Uncertainty['id'], at: { address: string; unit?: string }, reason: string): Uncertainty {
  return { id, address: at.address, ...(at.unit !== undefined && { unit: at.unit }), reason };
}

/** One for each id, unit and address. */
export function uncertaintiesOf(
  checks: UncertaintyCheck[],
  units: JudgedUnit[],
  identities: Identity[],
): Uncertainty[] {
  const all = units.flatMap((unit) => checks.flatMap((check) => check(unit, identities)));
  return [...new Map(all.map((each) => [JSON.stringify([each.id, each.unit, each.address]), each])).values()];
}

/** The values with which settings let everyone in. Each is tried in place of what is unknown. */
const OPEN_VALUES: Value[] = [true, false, '*', '0.0.0.0/0', 'all', 'allUsers', 'public-read', 'NONE', 'blob', 'Allow'];
const ABOUT_EXPIRY = /retention|retained|expir|lifecycle/;
/** What a rule in another domain of access could earn, where it is undecided or only predicted. */
const FINDINGS_IN_DOMAIN: Record<string, FindingId[]> = {
  network: ['public-access'],
  google: ['public-access', 'privilege-escalation', 'exclusive-detach'],
  azure: ['privilege-escalation'],
  kubernetes: ['public-access', 'privilege-escalation'],
};

export function generalUncertainties(
  stores: ByResourceType<DataStores>,
  exposure: ByResourceType<ExposureKnowledge>,
): UncertaintyCheck {
  return (unit) =>
    [...unit.changes].flatMap(([source, change]) => {
      if (source.mode !== 'managed' || change.section !== 'plan') return [];
      const expires = stores.of(source.type)?.expiryOf?.(source.type, {}) !== undefined;
      if (tells(unit.input).values === 'none') {
        const isStore = expires || stores.of(source.type)?.kindOf(source.type) !== undefined;
        return isStore && change.action === 'update' ? uncertain('data-loss', change, 'The input has no values.') : [];
      }
      const paths = change.verdict === 'real' ? configuredUnknowns(unit, source) : [];
      const decidesExpiry = (path: Path): boolean =>
        ABOUT_EXPIRY.test(path.join()) || (expires && /^(rule|policy)/.test(String(path[0])));
      const expiry =
        change.action === 'update' || (expires && !stores.of(source.type)?.kindOf(source.type))
          ? paths.find(decidesExpiry)
          : undefined;
      const opening = paths.length > 0 && mayOpen(unit, source, paths, exposure);
      return [
        ...inOtherDomains(change),
        ...(expiry
          ? [uncertain('data-loss', change, `${pathText(expiry.slice(0, 1))} is known only after apply.`)]
          : []),
        ...(opening
          ? [uncertain('public-access', change, 'A setting that may open it is known only after apply.')]
          : []),
      ];
    });
}

/** Without what only the provider fills in. */
function configuredUnknowns({ input, tracer }: JudgedUnit, source: InputChange): Path[] {
  if (!marksAnything(source.afterUnknown)) return [];
  const hasBlock = planIndex(input).blockOf(source) !== undefined;
  return markedPaths(source.afterUnknown).filter(
    (path) => tracer.isConfigured(source, path) ?? (path.length > 1 || !hasBlock),
  );
}

function mayOpen(
  unit: JudgedUnit,
  source: InputChange,
  paths: Path[],
  exposure: ByResourceType<ExposureKnowledge>,
): boolean {
  const { after } = resourceOf(unit, source);
  const count = (values: Value): number => exposuresIn(source.type, values, exposure).length;
  const names = new Set(paths.map(([name]) => name));
  const withValue = (value: Value): Value =>
    Object.fromEntries(
      Object.entries(isMap(after) ? after : {}).map(([name, each]) => [
        name,
        names.has(name) ? filled(each, value) : each,
      ]),
    );
  const known = count(after);
  return OPEN_VALUES.some((value) => count(withValue(value)) > known);
}

function filled(value: Value, withValue: Value): Value {
  if (Array.isArray(value)) return value.map((each) => filled(each, withValue));
  if (!isMap(value)) return value === UNKNOWN ? withValue : value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, filled(each, withValue)]));
}

function inOtherDomains(change: Change): Uncertainty[] {
  return (change.policies ?? []).flatMap((policy) => {
    // One certain gain makes the answer `wider`, whatever else is unknown.
    const isOpen = policy.access === 'undecided' || JSON.stringify(policy.gained).includes(readable(UNKNOWN));
    const ids = isOpen || policy.predicted ? (FINDINGS_IN_DOMAIN[domainOf(policy)] ?? []) : [];
    return ids.map((id) => uncertain(id, change, 'What it grants or admits is not known in full.'));
  });
}
