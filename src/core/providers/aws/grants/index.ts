/** Access that AWS grants or limits by other means than the text of a policy, an attachment or a group. */
import { oncePer } from '../../../base/collections';
import { isMap, member, type Path } from '../../../base/json/value';
import { isChange, planIndex } from '../../../config/plan-index';
import { isMarked, textOf, type Resource } from '../../../engine/access/resource';
import type { PolicyChange } from '../../../model/access';
import type { Input } from '../../../model/input';
import { compareStatements, readsAsStatements } from './as-statements';
import { CONTROL_POLICY_ATTACHMENT, judgeControlPolicy } from './control-policies';
import type { Judgement } from './judgement';
import { judgeMovedPolicy } from './moved-policy';
import {
  attachesToPermissionSet,
  BOUNDARY_ATTACHMENT,
  judgePermissionSetBoundary,
  judgePermissionSetPolicies,
} from './permission-sets';
import { judgeUnrecognised } from './unrecognised';

export function grantsOf(resource: Resource): PolicyChange[] | undefined {
  const inText = resource.change?.policies ?? [];
  const moved = judgeMovedPolicy(resource);
  if (moved) return [withoutSecrets(moved, false)];
  const judgement = isHarmlessToDestroy(resource) ? undefined : judge(resource);
  if (!judgement || (judgement.access === 'same' && resource.change?.action === 'update')) return undefined;
  const own = withoutSecrets({ path: [], ...judgement }, hasSensitiveArgument(resource, judgement.path));
  // The `policy` of such a resource is only AWS's echo of its arguments.
  return readsAsStatements(resource.instance.type) ? [own] : [...inText, own];
}

function judge(resource: Resource): Judgement | undefined {
  const { type } = resource.instance;
  if (readsAsStatements(type)) return { ...compareStatements(resource), kind: 'resource' };
  if (type === CONTROL_POLICY_ATTACHMENT) return judgeControlPolicy(resource);
  if (type === BOUNDARY_ATTACHMENT) return judgePermissionSetBoundary(resource);
  if (attachesToPermissionSet(type)) return judgePermissionSetPolicies(resource);
  return resource.change?.policies ? undefined : judgeUnrecognised(resource);
}

/** Destroying it changes nobody's access: it stays in place, or its bucket goes with it. */
function isHarmlessToDestroy({ unit, before, after }: Resource): boolean {
  if (after !== null) return false;
  const bucket = textOf(before, 'bucket');
  return member(before, 'skip_destroy') === true || (bucket !== undefined && destroyedBuckets(unit.input).has(bucket));
}

const destroyedBuckets = oncePer((input: Input) => {
  const buckets = planIndex(input).ofType('aws_s3_bucket').filter(isChange);
  const staying = new Set(buckets.map(({ after }) => textOf(after, 'bucket')));
  const destroyed = buckets
    .filter(({ actions }) => actions.join() === 'delete')
    .map(({ before }) => textOf(before, 'bucket'));
  return new Set(destroyed.filter((name) => !staying.has(name)));
});

/** A KMS grant's token is always sensitive, and is in no row. */
function hasSensitiveArgument(resource: Resource, path: Path | undefined): boolean {
  if (path || resource.instance.type !== 'aws_kms_grant') return isMarked(resource, ...(path ?? []));
  const names = [resource.before, resource.after].flatMap((values) => (isMap(values) ? Object.keys(values) : []));
  return names.some((name) => !/^grant_\w*tokens?$/.test(name) && isMarked(resource, name));
}

function withoutSecrets(policy: PolicyChange, isSensitive: boolean): PolicyChange {
  return isSensitive || policy.sensitive ? { ...policy, gained: [], lost: [], sensitive: true } : policy;
}
