import type { Rule } from './rule';

/** The builder of the diff tree applies it, since the values are equal and only their masks differ. */
export const sensitivityOnly: Rule = {
  id: 'sensitivity-only',
  title: 'Same value, only its sensitivity changes',
  explanation:
    'The value is the same, and becomes or stops being sensitive. Terraform rewrites the state and does not call the provider.',
  assumption: 'None: both values are in the input, and they are equal.',
  fix: 'Apply once. If it returns, mark the value the same way wherever it is set.',
};
