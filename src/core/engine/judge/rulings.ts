import type { Ruling } from '../diff/build';
import { RULES } from '../rules';
import type { NoiseVerdict, Rule } from '../rules/rule';
import { sensitivityOnly } from '../rules/sensitivity-only';

type Hook = 'covers' | 'ignoresOrder' | 'ignoresLayout' | 'judgesAction';

/** Asks each rule that has this hook, in order, until one answers. */
function askRules<H extends Hook>(hook: H): (...question: Parameters<NonNullable<Rule[H]>>) => Ruling | undefined {
  const rules = RULES.filter((rule) => rule[hook]);
  return (...question) => {
    for (const rule of rules) {
      const verdict = (rule[hook] as (...question: unknown[]) => NoiseVerdict | undefined)(...question);
      if (verdict) return { verdict, rule: rule.id };
    }
    return undefined;
  };
}

export const ruleOnDifference = askRules('covers');
export const ruleOnOrder = askRules('ignoresOrder');
export const ruleOnLayout = askRules('ignoresLayout');
export const ruleOnAction = askRules('judgesAction');

export const MARK_RULING = { verdict: 'noise', rule: sensitivityOnly.id } as const;
