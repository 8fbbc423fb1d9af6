/** The routes to administrator access that an identity or a permission set has, from whichever texts are at hand. */
import { flatMapped, oncePer } from '../../../base/collections';
import { planIndex } from '../../../config/plan-index';
import { resourceOf, textOf, type Resource, type Side } from '../../../engine/access/resource';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { attachesToPermissionSet, boundaryOn, heldByPermissionSets } from '../grants/permission-sets';
import type { Boundary } from '../iam/identity/boundary';
import { bestText, documentAt, type HeldPolicy, type PolicyDocument } from '../iam/identity/documents';
import { AWS_POLICIES } from '../iam/managed-policies';
import { Routes } from './escalation-routes';

const INLINE_POLICY = 'aws_ssoadmin_permission_set_inline_policy';

export const routesIn = oncePer((unit: JudgedUnit) => new HeldRoutes(unit));

class HeldRoutes {
  readonly #routes = new Routes();

  constructor(readonly unit: JudgedUnit) {}

  ofText(text: string | undefined): string[] {
    return this.#routes.of([text ?? '']);
  }

  /** A boundary that is not in the input may allow anything. Where it is lifted, it is taken to have had a purpose. */
  ofHeld(policies: HeldPolicy[], side: Side, boundary?: Boundary): string[] {
    const texts = flatMapped(policies, (policy) => (policy.held[side] && this.textOf(policy[side], policy.key)) || []);
    const limit = boundary?.[side];
    const proven = limit?.document?.predicted ? undefined : limit?.document?.text;
    if (!limit || !boundary.changedBy) return this.#routes.of(texts, proven);
    const [before, after] = [boundary.before, boundary.after].map(
      (each) => each && this.textOf(each.document, each.key),
    );
    if (boundary.after && after === undefined) return this.#routes.of(texts);
    return this.#routes.of(texts, side === 'after' ? after : (before ?? ''));
  }

  /** For the permission set that a boundary's attachment was for. */
  ofPermissionSet(attachment: Resource, side: Side): string[] {
    const arn = textOf(attachment.before, 'permission_set_arn');
    const resources = planIndex(this.unit.input)
      .ofTypes((type) => attachesToPermissionSet(type) || type === INLINE_POLICY)
      .map((entry) => resourceOf(this.unit, entry))
      .filter((resource) => arn !== undefined && textOf(resource[side], 'permission_set_arn') === arn);
    const texts = resources.flatMap((resource) =>
      resource.instance.type === INLINE_POLICY
        ? (bestText(documentAt(resource, side, ['inline_policy'])) ?? [])
        : flatMapped(
            heldByPermissionSets(resource).flat(),
            (policy) => (policy.held[side] && this.textOf(policy[side], policy.key)) || [],
          ),
    );
    const isBounded = textOf(attachment[side], 'permission_set_arn') === arn;
    return this.#routes.of(texts, isBounded ? (boundaryOn(attachment, side).text ?? '') : undefined);
  }

  deniesAny({ before, held, key }: HeldPolicy): boolean {
    return held.before && this.#routes.deniesAny(this.textOf(before, key) ?? '');
  }

  textOf(document: PolicyDocument | undefined, key: string): string | undefined {
    return document ? bestText(document) : this.unit.tables.get(AWS_POLICIES)?.textOf(key);
  }
}
