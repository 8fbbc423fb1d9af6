import { fieldOf } from '../../../engine/diff/slot';
import type { Rule } from '../../../engine/rules/rule';

const PATTERNS = /(^|\.)(event_pattern|filter_policy|filter_criteria\.filter\.pattern)$/;

export const eventPattern: Rule = {
  id: 'event-pattern',
  title: 'Same event pattern, in another order',
  explanation:
    'A list in an event pattern or a filter policy matches if any of its members does, so their order does not matter.',
  assumption: 'None. The operators and bounds of a numeric range keep their order.',
  fix: 'Sort the alternatives in the configuration.',
  ignoresOrder({ document, name }, { change }) {
    if (change.provider !== 'aws' || !document || document.freeForm || name === 'numeric') return undefined;
    return PATTERNS.test(fieldOf(document)) ? 'noise' : undefined;
  },
};
