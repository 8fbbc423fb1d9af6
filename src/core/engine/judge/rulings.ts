import type { Ruling } from '../diff/build';
import type { NoiseVerdict, Rule } from '../rules/rule';
import { sensitivityOnly } from '../rules/sensitivity-only';

type Hook = 'covers' | 'ignoresOrder' | 'ignoresLayout' | 'judgesAction';

/** For each hook, a function that asks the rules in order until one answers. */
export type Rulings = { [H in Hook]: (...question: Parameters<NonNullable<Rule[H]>>) => Ruling | undefined };

export function rulingsOf(rules: Rule[]): Rulings {
  const ask = (hook: Hook): ((...question: unknown[]) => Ruling | undefined) => {
    const asked = rules.filter((rule) => rule[hook]);
    return (...question) => {
      for (const rule of asked) {
        const verdict = (rule[hook] as (...question: unknown[]) => NoiseVerdict | undefined)(...question);
        if (verdict) return { verdict, rule: rule.id };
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
