/** Counts and attribute paths, as every message words them. */
import type { Path } from './json/value';

/** `counted(2, 'policy', 'policies')` */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** As HCL would write it: `ingress[0].cidr_blocks`, `tags["kubernetes.io/role"]`. */
export function pathText(path: Path): string {
  const steps = path.map((step, index) => {
    if (typeof step === 'number' || !/^[A-Za-z_][\w-]*$/.test(step)) return `[${JSON.stringify(step)}]`;
    return index === 0 ? step : `.${step}`;
  });
  return steps.join('') || '(the whole value)';
}
