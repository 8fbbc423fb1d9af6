import { leadingSegments } from '../../model/address';
import type { Instance } from '../../model/input';
import { modeOf, providerOf } from '../address';

/** The address that a text begins with. Its keys may hold dots, brackets and words of the plan's own. */
export function leadingAddress(text: string): Instance | undefined {
  const steps = leadingSegments(text);
  let at = 0;
  while (steps[at]?.name === 'module' && steps.length - at > 3) at += 2;
  const [resource, type, prefix, extra] = steps.slice(at).reverse();
  const mode = modeOf(prefix?.name);
  if (!resource || !type || extra || (prefix && mode === 'managed')) return undefined;
  return {
    address: text.slice(0, resource.end),
    module: text.slice(0, steps[at - 1]?.end ?? 0),
    mode,
    type: type.name,
    name: resource.name,
    index: resource.keys[0],
    provider: providerOf(undefined, type.name),
  };
}
