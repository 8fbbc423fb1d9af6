import { textFile } from '../support/fixtures';
import { laterReview } from '../support/later-review';
import { detail, expect, openChange, openReview, test } from './support';

test('the page shows what a later version adds to a Review', async ({ page }) => {
  await openReview(page, textFile(JSON.stringify(await laterReview()), 'review.json'));
  await openChange(page, 'aws_iam_policy.app');
  for (const text of ['dns-delegation gained', 'example.org', 'Audit gained'])
    await expect(detail(page)).toContainText(text);
  await openChange(page, 'aws_sqs_queue.jobs');
  for (const text of ['Too many queues', 'histogram']) await expect(detail(page)).toContainText(text);
});
