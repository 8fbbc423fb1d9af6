import type { Rule } from '../../../engine/rules/rule';

/** Applied where policies are compared: see `iam/judge.ts`. */
export const sameAccess: Rule = {
  id: 'same-access',
  title: 'Policy grants the same access',
  explanation: 'The two policies are written differently, and are proven to give every request the same decision.',
  assumption: 'AWS evaluates the text as a policy, and nothing compares it as text.',
  fix: 'Write the policy as AWS returns it: principals as full ARNs, no repeats, and one value without a list. Sort lists that are built from sets or maps.',
};

export const predictedSame: Rule = {
  id: 'predicted-same',
  title: 'Predicted policy is the same',
  explanation:
    'The policy is "known after apply" only because its document is read during apply. Rebuilt from the arguments of that read, it grants the same access.',
  assumption:
    'The document reaches the attribute unaltered. A plan shows references, and not the functions around them.',
  fix: 'Stop the read from being deferred: drop the depends_on of the module, take the reference through a local, or write the policy with jsonencode.',
};
