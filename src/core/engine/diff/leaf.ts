import {
  exactDigits,
  isPlaceholder,
  isWithheld,
  omittedCount,
  readable,
  UNKNOWN,
  UNSEEN,
} from '../../base/json/placeholder';
import type { DiffNode, Status } from '../../model/diff-tree';

/** The node for one scalar. Every placeholder ends here. */
export function leafNode(value: null | boolean | number | string, status: Status): DiffNode {
  if (typeof value !== 'string') return { kind: 'value', status, value };
  if (!isPlaceholder(value) || value === UNSEEN) return { kind: 'value', status, value: readable(value) };
  if (value === UNKNOWN) return { kind: 'unknown', status };
  if (isWithheld(value)) return { kind: 'secret', status };
  const exact = exactDigits(value);
  if (exact !== undefined) return { kind: 'value', status, value: { exact } };
  return { kind: 'omitted', status, count: omittedCount(value) ?? 0 };
}
