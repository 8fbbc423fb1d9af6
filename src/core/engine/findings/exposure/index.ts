/** Whether a resource exposes more than its object did before. */
import { holdsPlaceholder } from '../../../base/json/placeholder';
import type { Value } from '../../../base/json/value';
import { matchesWildcard } from '../../../base/wildcard';
import { textsIn } from './types';
import type { Exposer, Exposure } from './types';

/** Equal for the resources that describe one object. */
export function objectOf(exposer: Exposer | undefined, values: Value): string | undefined {
  const [kind, ...attributes] = exposer?.object ?? [];
  // Google's provider stores a bucket's name as `b/NAME`.
  const names = textsIn(values, ...attributes).map((name) => name.replace(/^b\//, ''));
  return names.length > 0 ? JSON.stringify([kind, ...names]) : undefined;
}

export function isCovered(exposure: Exposure, earlier: Exposure[]): boolean {
  return earlier.some((each) => {
    if (exposure.kind === 'setting')
      return each.kind === 'setting' && each.does === exposure.does && each.detail === exposure.detail;
    if (each.kind !== 'action' || !matchesWildcard(each.action, exposure.action)) return false;
    // An ARN that is known only after apply is that of the policy's own resource.
    return holdsPlaceholder(exposure.resource) || matchesWildcard(each.resource, exposure.resource);
  });
}
