/** Policy documents that are read during apply, and the attributes that may take them. */
import { valueAt, type Path } from '../../../base/json/value';
import { isDeferredRead } from '../../../model/change';
import type { InputChange } from '../../../model/input';
import { policyKindAt } from '../policy-attributes';

export const DOCUMENT_TYPE = 'aws_iam_policy_document';

export function isDeferredDocument(change: InputChange): boolean {
  return change.type === DOCUMENT_TYPE && isDeferredRead(change);
}

/** Whether the value is a policy by the provider's documentation, or by the look of the old one. */
export function holdsPolicy(change: InputChange, path: Path): boolean {
  const kind = policyKindAt(change.type, path, change.after);
  if (kind) return kind !== 'look-alike';
  const old = valueAt(change.before, path);
  return typeof old === 'string' && /^\s*\{/.test(old) && old.includes('"Statement"');
}
