import { oncePer } from '../../base/collections';
import { stringAt } from '../../base/json/value';
import type { Input } from '../../model/input';

/** A bare account id in a policy belongs to the plan's own partition. */
export const partitionOf = oncePer((input: Input): string | undefined => {
  for (const { before, provider } of input.changes) {
    const partition = provider === 'aws' ? /^arn:(aws[\w-]*):/.exec(stringAt(before, 'arn') ?? '')?.[1] : undefined;
    if (partition) return partition;
  }
  return undefined;
});
