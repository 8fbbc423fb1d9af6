import type { Ruling } from '../diff/build';
import type { NoiseVerdict, Rule } from '../rules/rule';
import { sensitivityOnly } from '../rules/sensitivity-only';

type Hook = 'covers' | 'ignoresOrder' | 'ignoresLayout' | 'judgesAction';

/** For each hook, a function that asks the rules in order until one answers. */
export type Rulings = { [H in Hook]: (...question: Parameters<NonNullable<Rule[H]>>) => Ruling | undefined };

export function rulingsOf(rules: Rule[]): Rulings {
  type Ask<Answer> = (first: unknown, second: unknown, third?: unknown) => Answer | undefined;
  const ask = (hook: Hook): Ask<Ruling> => {
    const asked = rules.filter((rule) => rule[hook]);
    const hooks = asked.map((rule) => rule[hook] as Ask<NoiseVerdict>);
    return (first, second, third) => {
      for (let at = 0; at < hooks.length; at++) {
        const verdict = hooks[at]?.(first, second, third);
        if (verdict) return { verdict, rule: (asked[at] as Rule).id };
      }
      return undefined;
    };
  };
  return {
    covers: ask('covers'),
    ignoresOrder: ask('ignoresOrder'),
    ignoresLayout: ask('ignoresLayout'),
    judgesAction: ask('judgesAction'),
  };
}

export const MARK_RULING = { verdict: 'noise', rule: sensitivityOnly.id } as const;
