/** It grants only by its text: other resources say who has it. */
export const MANAGED_POLICY_TYPE = 'aws_iam_policy';
