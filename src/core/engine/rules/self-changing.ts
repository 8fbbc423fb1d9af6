import { fieldOf, pathOf, type Slot } from '../diff/slot';
import { UNKNOWN } from '../../base/json/placeholder';
import type { InputChange } from '../../model/input';
import type { NoiseVerdict, Rule } from './rule';
import { SELF_CHANGING } from './self-changing-table';

const TIMESTAMP =
  /^(last_(modified|updated?|modification|accessed|used|seen)(_(at|on|date|time|timestamp))*|(updated?|modified)_(at|on|date|time))$/;
/** What these hold cannot be read back, so a timestamp may be the only sign of an overwrite. */
const HOLDS_CONTENT = /secret|password|credential|token|_key($|_)|certificate|object|blob|_file$|parameter|variable/;

function certainty(slot: Slot, { type, provider }: InputChange): NoiseVerdict | undefined {
  const field = fieldOf(slot);
  if (SELF_CHANGING.get(type)?.has(field)) return 'noise';
  if (provider === 'github' && field === 'etag') return 'noise';
  if (provider === 'kubernetes' && /(^|\.)metadata\.(resource_version|generation)$/.test(field)) return 'noise';
  if (type.startsWith('aws_wafv2_') && field === 'lock_token') return 'noise';
  if (/^google_\w+_iam_(member|binding|policy|audit_config)$/.test(type) && field === 'etag') return 'noise';

  // The table lacks the types that only google-beta, or a later release, has.
  if (!slot.facts && provider.startsWith('google') && field === 'update_time') return 'likely-noise';
  if (!slot.facts?.readOnly) return undefined;
  if (provider.startsWith('google') && (field === 'etag' || field === 'update_time')) return 'noise';
  // Compute Engine's fingerprints are locks against concurrent writes. Elsewhere one may identify a key.
  if (type.startsWith('google_compute_') && /^((label|metadata|tags)_)?fingerprint$/.test(field)) return 'likely-noise';
  if (HOLDS_CONTENT.test(type)) return undefined;
  return TIMESTAMP.test(slot.name) ? 'likely-noise' : undefined;
}

export const selfChanging: Rule = {
  id: 'self-changing',
  title: 'Changes by itself',
  explanation:
    'This read-only value moves with time, with use or with every write. It says nothing of how the resource behaves, and no other change uses it.',
  assumption:
    'A write that moved it shows in another attribute, and nothing outside this plan reads it from the state.',
  fix: 'Refer to single attributes, not to the whole resource, so that Terraform has no reason to report it. A refresh-only apply stores the current value.',
  covers(slot, { change, observed, tracer }) {
    if (slot.freeForm || typeof slot.step !== 'string' || !(observed || slot.after === UNKNOWN)) return undefined;
    const verdict = certainty(slot, change);
    if (!verdict || tracer.isUsed(change, pathOf(slot))) return undefined;
    // In a planned update the provider is still called.
    return observed ? verdict : 'likely-noise';
  },
};
