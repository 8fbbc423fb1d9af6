import type { Rule } from '../../../engine/rules/rule';

/** Applied where policies are compared: see `iam/judge.ts`. */
export const sameAccess: Rule = {
  id: 'same-access',
  title: 'Policy grants the same access',
  explanation: 'The two policies are written differently, but allow and deny exactly the same requests.',
  assumption: 'AWS evaluates the text as a policy, and nothing compares it as text.',
  fix: 'Write the policy as AWS returns it: principals as full ARNs, no repeats, and one value without a list. Sort lists that are built from sets or maps.',
};

export const predictedSame: Rule = {
  id: 'predicted-same',
  title: 'Policy is "known after apply", but should stay the same',
  explanation:
    'The policy is unknown only because its aws_iam_policy_document is read during apply. Rebuilt from the arguments of that data source, it grants the same access as now.',
  assumption:
    'The resource takes the document as it is. Plan JSON does not show functions, such as replace(), that may be applied to it.',
  fix: 'Stop the read from being deferred: drop the depends_on of the module, take the reference through a local, or write the policy with jsonencode.',
};

export const predictedInFragment: Rule = {
  ...predictedSame,
  id: 'predicted-in-fragment',
  title: 'Policy is "known after apply", but this fragment of a plan suggests that it stays the same',
  assumption:
    'The policy takes this document, as it is. The text is only a part of a plan, so it may leave out another document.',
};
