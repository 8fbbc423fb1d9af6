/** What a saved plan says of itself as a whole. */
import type { Notice } from '../../model/review';
import { checksFailed, DEFERRED, errored, incomplete, TARGETED } from '../notices';
import { CHECK, CHECKED_OBJECT, CONDITION, PLAN } from './fields';
import type { Message } from './message';

/** `fail` and `error`. */
const FAILED = [2, 3];

export function savedPlanNotices(plan: Message, hasChecks: boolean): Notice[] {
  const notices: Notice[] = [];
  // OpenTofu and Terraform before 1.8 write neither `applyable` nor `complete`.
  const isIncomplete = plan.flag(PLAN.applyable) && !plan.flag(PLAN.complete);
  if (plan.flag(PLAN.errored)) notices.push(errored());
  else if (plan.has(PLAN.deferredChanges) || plan.has(PLAN.deferredInvocations)) notices.push(incomplete(DEFERRED));
  else if (plan.has(PLAN.excludes)) notices.push(incomplete('The plan leaves out excluded resources.'));
  else if (plan.has(PLAN.targets) || isIncomplete) notices.push(incomplete(TARGETED));
  const failed = plan.messages(PLAN.checks).flatMap(hasChecks ? failedObjects : failedCondition);
  if (failed.length) notices.push(checksFailed(failed.sort()));
  return notices;
}

function failedObjects(check: Message): string[] {
  const objects = check
    .messages(CHECK.objects)
    .filter((object) => FAILED.includes(object.number(CHECKED_OBJECT.status)));
  if (objects.length) return objects.map((object) => object.text(CHECKED_OBJECT.address) ?? 'check');
  return FAILED.includes(check.number(CHECK.status)) ? [check.text(CHECK.address) ?? 'check'] : [];
}

function failedCondition(condition: Message): string[] {
  const fails = !condition.flag(CONDITION.holds) && !condition.flag(CONDITION.unknown);
  return fails ? [condition.text(CONDITION.address) ?? 'check'] : [];
}
