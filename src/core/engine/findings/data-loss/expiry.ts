/** A change makes a store delete data that it kept before: a shorter retention, or an expiry rule that reaches further. */
import { remember } from '../../../base/collections';
import { isText, readable } from '../../../base/json/placeholder';
import { isMap, member, valueAt, type Value } from '../../../base/json/value';
import { counted, pathText } from '../../../base/words';
import { isChange, planIndex } from '../../../config/plan-index';
import type { ByResourceType } from '../../../model/by-resource-type';
import type { Finding, Severity } from '../../../model/finding';
import type { Change } from '../../../model/review';
import { isMarked, resourceOf, type Resource } from '../../access/resource';
import type { JudgedUnit } from '../../judge/unit';
import { inWords, newly } from '../wording';
import type { DataStores, ExpiryRule } from './stores';

export function expiringData(unit: JudgedUnit, providers: ByResourceType<DataStores>): Finding[] {
  const findings: Finding[] = [];
  let earlier: Map<string, ExpiryRule[]> | undefined;
  for (const [source, change] of unit.changes) {
    if (source.mode !== 'managed' || source.after === null || change.verdict !== 'real') continue;
    const resource = resourceOf(unit, source);
    const stores = providers.of(source.type);
    const losses = change.action === 'update' ? shortenedRetention(change, resource) : [];
    const expiry = stores?.expiryOf?.(source.type, withRealEdits(change, resource));
    if (expiry?.rules.length) {
      const own = stores?.expiryOf?.(source.type, resource.before);
      // Drift is held against the stored rules alone, since the others in the plan are already refreshed.
      const pooled =
        change.section === 'drift' ? undefined : (earlier ??= rulesByStore(unit, providers)).get(expiry.store ?? '');
      // A store that nothing describes yet is new and empty, or is out of sight.
      const holdsData = change.action === 'update' || (pooled !== undefined && !stores?.kindOf(source.type));
      const known = [...(own?.rules ?? []), ...(pooled ?? [])];
      const fresh = holdsData ? expiry.rules.filter((rule) => !known.some((old) => covers(old, rule))) : [];
      losses.push(...fresh.map((rule) => ruleInWords(rule, isMarked(resource))));
    }
    if (losses.length > 0) findings.push(describe(change, losses, expiry?.rules.length ? 'high' : 'medium'));
  }
  return findings;
}

/** The new values, but the old ones for each attribute that has only noise, such as drift that repeats another resource. */
function withRealEdits({ attributes }: Change, { before, after }: Resource): Value {
  if (!isMap(before) || !isMap(after)) return after;
  const edited = attributes.filter(({ verdict }) => verdict === 'real').map(({ path }) => String(path[0]));
  return { ...before, ...Object.fromEntries(edited.map((name) => [name, member(after, name) ?? null])) };
}

/** The rules that each existing store has, by any of the resources that describe it. */
function rulesByStore(unit: JudgedUnit, providers: ByResourceType<DataStores>): Map<string, ExpiryRule[]> {
  const byStore = new Map<string, ExpiryRule[]>();
  const hasRules = (type: string): boolean => providers.of(type)?.expiryOf?.(type, {}) !== undefined;
  for (const entry of planIndex(unit.input).ofTypes(hasRules)) {
    const expiry = providers.of(entry.type)?.expiryOf?.(entry.type, isChange(entry) ? entry.before : entry.values);
    if (expiry?.store) remember(byStore, expiry.store, () => []).push(...expiry.rules);
  }
  return byStore;
}

/** Whether the old rule already deletes all that the new one does. */
function covers(old: ExpiryRule, rule: ExpiryRule): boolean {
  const keepsNoMore = (limit: 'days' | 'newest'): boolean => (old.keeps[limit] ?? 0) <= (rule.keeps[limit] ?? 0);
  return (
    old.deletes === rule.deletes &&
    keepsNoMore('days') &&
    keepsNoMore('newest') &&
    rule.prefix.startsWith(old.prefix) &&
    old.filters.every((filter) => rule.filters.includes(filter))
  );
}

function ruleInWords({ deletes, keeps, prefix, filters }: ExpiryRule, sensitive: boolean): string {
  if (sensitive) return `deletes more ${deletes} as they age`;
  const where = isText(prefix) && prefix ? ` under ${JSON.stringify(readable(prefix))}` : '';
  const which =
    filters.length > 0 || prefix
      ? `${deletes}${where}${filters.length ? ' that match its filter' : ''}`
      : `all ${deletes}`;
  const age = keeps.days ? ` after ${counted(keeps.days, 'day')}` : '';
  return `deletes ${which}${age}${keeps.newest ? ` but for the newest ${keeps.newest}` : ''}`;
}

const RETENTION = /retention|retained|(^|[._])expiration_ms$/;
/** These set a time before which nothing may be deleted, apply only to what is made later, or count no time. */
const DELETES_NOTHING =
  /lock|immutab|(^|[._])min(imum)?_|default_(retention|table)|retention_policy\.retention_period$|(size|bytes|gb|mb)$/;
/** For these, 0 keeps nothing. Elsewhere 0 and -1 keep for ever. */
const ZERO_KEEPS_NOTHING = /backup|snapshot|delete|time_travel|data_retention_time/;

function shortenedRetention({ attributes }: Change, resource: Resource): string[] {
  return attributes.flatMap(({ path, verdict }) => {
    const field = path.filter((step) => typeof step === 'string').join('.');
    if (
      verdict !== 'real' ||
      !RETENTION.test(field) ||
      DELETES_NOTHING.test(field) ||
      /(^|\.)(tags|labels)/.test(field)
    )
      return [];
    const [before, after] = [resource.before, resource.after].map((values) => periodOf(valueAt(values, path), field));
    const isShorter = before !== undefined && after !== undefined && after < before;
    return isShorter
      ? [`keeps data for less time (${isMarked(resource, ...path) ? 'a sensitive setting' : pathText(path)})`]
      : [];
  });
}

/** A number, perhaps written as a string, with Google's `s` for seconds, or as ISO 8601 days. */
function periodOf(value: Value | undefined, field: string): number | undefined {
  const [, digits] = /^P?(-?\d+(?:\.\d+)?)[sD]?$/.exec(typeof value === 'object' ? '' : String(value)) ?? [];
  if (digits === undefined) return undefined;
  const period = Number(digits);
  return period < 0 || (period === 0 && !ZERO_KEEPS_NOTHING.test(field)) ? Infinity : period;
}

function describe(change: Change, losses: string[], severity: Severity): Finding {
  return {
    id: 'data-loss',
    address: change.address,
    unit: change.unit,
    severity,
    title: 'Data that is kept today will expire',
    message: newly(change, inWords(losses)),
    fix: {
      text: 'This also applies to the data that is there already. If it is still needed, keep the old setting or copy it first.',
    },
    changeIds: [change.id],
  };
}
