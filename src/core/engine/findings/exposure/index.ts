/** What each resource type exposes, and whether that is more than before. */
import { matchesWildcard } from '../../../providers/aws/iam/wildcard';
import { holdsPlaceholder } from '../../../base/json/placeholder';
import type { Value } from '../../../base/json/value';
import { AWS } from './aws';
import { AZURE } from './azure';
import { GOOGLE, googleIam } from './google';
import { portsCovered, textsIn } from './network';
import type { Exposer, Exposure } from './types';

const EXPOSERS = new Map(Object.entries({ ...AWS, ...GOOGLE, ...AZURE }));

export function exposerOf(type: string): Exposer | undefined {
  return EXPOSERS.get(type) ?? googleIam(type);
}

/** Equal for the resources that describe one object. */
export function objectOf(exposer: Exposer | undefined, values: Value): string | undefined {
  const [kind, ...attributes] = exposer?.object ?? [];
  // Google's provider stores a bucket's name as `b/NAME`.
  const names = textsIn(values, ...attributes).map((name) => name.replace(/^b\//, ''));
  return names.length > 0 ? JSON.stringify([kind, ...names]) : undefined;
}

export function isCovered(exposure: Exposure, earlier: Exposure[]): boolean {
  if (exposure.kind === 'ports')
    return portsCovered(
      exposure,
      earlier.filter((each) => each.kind === 'ports'),
    );
  return earlier.some((each) => {
    if (exposure.kind === 'setting')
      return each.kind === 'setting' && each.does === exposure.does && each.detail === exposure.detail;
    if (each.kind !== 'action' || !matchesWildcard(each.action, exposure.action)) return false;
    // An ARN that is known only after apply is that of the policy's own resource.
    return holdsPlaceholder(exposure.resource) || matchesWildcard(each.resource, exposure.resource);
  });
}
