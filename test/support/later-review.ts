import { retag, reviewOfChanges, viaJson, widen } from './changes';

/** A Review as a later version might write it: with a finding, rows, a node and words that this one does not know. */
export async function laterReview() {
  const review = viaJson(await reviewOfChanges(widen('aws_iam_policy.app'), retag('aws_sqs_queue.jobs')));
  const [policy, queue] = review.changes;
  policy.access = policy.policies[0].access = 'sideways';
  const [row] = policy.policies[0].gained;
  policy.policies[0].gained = [
    { kind: 'dns-delegation', zone: 'example.org' },
    { ...row, effect: 'Audit' },
  ];
  Object.assign(queue, { verdict: 'cosmetic', action: 'resize' });
  queue.tree.children.push({ kind: 'histogram', key: 'load', status: 'added', verdict: 'cosmetic', buckets: [1, 2] });
  review.findings.push({
    id: 'quota-exceeded',
    address: queue.address,
    severity: 'blocker',
    title: 'Too many queues',
    message: 'The account has no room for it.',
    fix: { text: 'Ask for more.' },
    changeIds: [queue.id],
  });
  review.sources[0].tool = 'another';
  return review;
}
