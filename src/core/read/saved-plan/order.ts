import { remember } from '../../base/collections';
import { leadingSegments } from '../../model/address';
import type { Instance } from '../../model/input';

type Key = string | number | undefined;

/** The plan's changes come unsorted. This is the order of `terraform show`. */
export function inAddressOrder<T extends Instance>(instances: T[]): T[] {
  const modules = new Map<string, Key[]>();
  const keyed = instances.map((instance) => {
    const { module, mode, type, name, index, deposed } = instance;
    const keys = [...remember(modules, module, () => moduleKeys(module)), mode, type, name, index, deposed];
    return { instance, keys };
  });
  return keyed.sort((a, b) => compareKeys(a.keys, b.keys)).map(({ instance }) => instance);
}

/** A module with fewer ancestors comes first. */
function moduleKeys(module: string): Key[] {
  const calls = leadingSegments(module).filter((_, index) => index % 2);
  return [calls.length, ...calls.flatMap(({ name, keys }) => [name, keys[0]])];
}

const RANKS = ['undefined', 'number', 'string'];

function compareKeys(left: Key[], right: Key[]): number {
  const at = left.findIndex((key, index) => key !== right[index]);
  if (at < 0) return 0;
  const [a, b] = [left[at], right[at]];
  return RANKS.indexOf(typeof a) - RANKS.indexOf(typeof b) || ((a as string) < (b as string) ? -1 : 1);
}
