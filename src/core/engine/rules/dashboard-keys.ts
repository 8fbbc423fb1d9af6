import { fieldOf, type Slot } from '../diff/slot';
import { againstUnset, spellAlike } from './fields';
import type { Rule } from './rule';

interface Profile {
  type: RegExp;
  /** The attribute that holds the document. */
  holder: RegExp;
  covers(slot: Slot, field: string): boolean;
  unordered?: RegExp;
}

function isTrimmed(slot: Slot, field: string): boolean {
  return (field === 'name' || field === 'message') && spellAlike(slot, (text) => text.trim());
}

const PROFILES: Profile[] = [
  {
    type: /^google_monitoring_/,
    holder: /_json$/,
    covers(slot, field) {
      const value = againstUnset(slot);
      if (field === 'etag' || (field === 'name' && value !== undefined)) return true;
      if (slot.name === 'targetAxis') return value === 'Y1';
      // The API leaves out zero values, but a label with an empty value is still a label.
      const isZero = value === 0 || value === false || value === '' || (Array.isArray(value) && value.length === 0);
      return isZero && !/labels\./i.test(field);
    },
  },
  {
    type: /^grafana_/,
    holder: /^model$/,
    covers: (slot, field) =>
      (field === 'intervalMs' && againstUnset(slot) === 1000) ||
      (field === 'maxDataPoints' && againstUnset(slot) === 43200),
  },
  { type: /^grafana_/, holder: /^config_json$/, covers: (_, field) => field === 'id' || field === 'version' },
  {
    type: /^datadog_\w+_json$/,
    holder: /./,
    covers: isTrimmed,
    unordered: /^(notify_list|tags|restricted_roles)$/,
  },
];

/** The monitor that is written in blocks is trimmed like the one that is written in JSON. */
function isTrimmedMonitorText(slot: Slot, type: string): boolean {
  return type === 'datadog_monitor' && isTrimmed(slot, fieldOf(slot));
}

function profileOf({ document }: Slot, type: string): Profile | undefined {
  if (!document || document.freeForm) return undefined;
  return PROFILES.find((profile) => profile.type.test(type) && profile.holder.test(document.name));
}

export const dashboardKeys: Rule = {
  id: 'dashboard-keys',
  title: 'Keys that the server adds or drops',
  explanation:
    'The service rewrites the dashboard or alert that it stores: it adds its own ids and defaults, drops zero values, trims messages or sorts recipients.',
  assumption: 'The defaults are those that Cloud Monitoring, Grafana and Datadog have today.',
  fix: 'Copy the document back from the service, without its etag, id and version.',
  covers(slot, { change }) {
    const isCovered = typeof slot.step === 'string' && profileOf(slot, change.type)?.covers(slot, fieldOf(slot));
    return isCovered || isTrimmedMonitorText(slot, change.type) ? 'likely-noise' : undefined;
  },
  ignoresOrder: (slot, { change }) =>
    profileOf(slot, change.type)?.unordered?.test(fieldOf(slot)) ? 'noise' : undefined,
};
