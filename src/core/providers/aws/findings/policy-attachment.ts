/** `aws_iam_policy_attachment` owns all attachments of one policy, and detaches it from whoever it does not list. */
import { isText } from '../../../base/json/placeholder';
import { Fields } from '../../../engine/access/pools/fields';
import { Inventory, isApplied, type Resource, type Side } from '../../../engine/access/pools/inventory';
import { inWords } from '../../../engine/findings/wording';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Finding } from '../../../model/finding';

const OWNER = /^aws_iam_policy_attachment$/;

export function policyAttachmentEvictions(unit: JudgedUnit): Finding[] {
  if (!unit.input.changes.some((source) => OWNER.test(source.type) && unit.changes.has(source))) return [];
  const inventory = new Inventory(unit, 'plan');
  if (inventory.period !== 'plan') return [];
  const attachmentsOf = (resource: Resource, side: Side): string[] => {
    const fields = new Fields(inventory, resource, side);
    const plural = OWNER.test(resource.instance.type) ? 's' : '';
    return ['role', 'user', 'group'].flatMap((kind) =>
      fields.texts(kind + plural).map((name) => `${fields.text('policy_arn')}\n${kind}\n${name}`),
    );
  };
  const all = inventory.managed(/^aws_iam_((role|user|group)_)?policy_attachment$/);
  const remade = new Set(all.filter(isApplied).flatMap((resource) => attachmentsOf(resource, 'after')));
  const claims = new Map(
    all.flatMap((resource) =>
      isApplied(resource) ? [] : attachmentsOf(resource, 'after').map((key) => [key, resource] as const),
    ),
  );
  return inventory.managed(OWNER).flatMap((resource): Finding[] => {
    const { change } = resource;
    if (!change || !isApplied(resource)) return [];
    // Deleting it takes its own attachments away, as deleting any resource would.
    const isEviction = (key: string): boolean => !remade.has(key) && (change.action === 'update' || claims.has(key));
    const evicted = attachmentsOf(resource, 'before')
      .filter(isEviction)
      .filter((key) => isText(key.split('\n')[2]));
    if (evicted.length === 0) return [];
    const rivals = evicted.flatMap((key) => claims.get(key)?.instance.address ?? []);
    const names = evicted.map((key) => key.split('\n').slice(1).join(' '));
    const whom = resource.isSensitive ? 'someone that it does not list' : inWords(names);
    const verb = attachmentsOf(resource, 'after').every((key) => isText(key.split('\n')[2])) ? 'will' : 'may';
    return [
      {
        id: 'exclusive-detach',
        address: change.address,
        unit: change.unit,
        severity: 'high',
        title: 'A policy is detached from someone who has it',
        message: `${change.address} ${verb} detach its policy from ${whom}${rivals.length > 0 ? `, although ${inWords(rivals)} attaches it` : ''}.`,
        fix: {
          text: 'List everyone who still needs the policy, or attach it with one resource for each role, user or group.',
        },
        changeIds: [change.id],
      },
    ];
  });
}
