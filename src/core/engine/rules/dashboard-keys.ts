import type { Slot } from '../diff/slot';
import type { Rule } from './rule';

/** Whether the value lies in the document that one of these attributes holds. */
export function isInDocument({ document }: Slot, attribute: RegExp): boolean {
  return document !== undefined && !document.freeForm && attribute.test(document.name);
}

export const dashboardKeys: Rule = {
  id: 'dashboard-keys',
  title: 'Dashboard or alert JSON as the service rewrites it',
  explanation:
    'The service rewrites the dashboard or alert that it stores: it adds its own ids and defaults, drops zero values, trims messages or sorts recipients.',
  assumption: 'The defaults are those that Cloud Monitoring, Grafana and Datadog have today.',
  fix: 'Copy the document back from the service, without its etag, id and version.',
  covers: (slot, { change, provider }) =>
    typeof slot.step === 'string' && provider.rewritesDocument?.(slot, change) ? 'likely-noise' : undefined,
  ignoresOrder: (slot, { change, provider }) => (provider.sortsInDocument?.(slot, change) ? 'noise' : undefined),
};
