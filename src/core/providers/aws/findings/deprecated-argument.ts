/** A role's configuration sets `managed_policy_arns` or `inline_policy`. */
import { flatMapped } from '../../../base/collections';
import { inWords } from '../../../engine/findings/wording';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { parseAddress } from '../../../model/address';
import { tells } from '../../../model/capabilities';
import type { Finding } from '../../../model/finding';
import { setsArgument } from '../iam/identity/arguments';
import { ROLE_ARGUMENTS } from '../iam/identity/attachment-types';
import { identitiesIn } from '../iam/identity/grantees';

const NAMES = ROLE_ARGUMENTS.map(({ attribute }) => attribute);

export function deprecatedArguments(unit: JudgedUnit): Finding[] {
  const { input } = unit;
  if (tells(input).changes !== 'planned') return [];
  const found = new Map<string, Set<string>>();
  const note = (address: string, names: string[]): void =>
    void found.set(address, new Set([...(found.get(address) ?? []), ...names]));
  const changeIds = new Map<string, string>();
  for (const { address, attachments, resource } of identitiesIn(unit).grantees) {
    const names = flatMapped(attachments, (attachment) =>
      attachment.type.style === 'argument' && setsArgument(attachment) ? attachment.type.attribute : [],
    );
    if (names.length > 0) note(address, names);
    if (resource?.change) changeIds.set(address, resource.change.id);
  }
  // Text and the stream show no configuration, but may hold the provider's warnings. A role has no other deprecated argument.
  for (const { id, message, addresses = [] } of input.notices) {
    if (id !== 'warning' || !/deprecated/i.test(message)) continue;
    const names = NAMES.filter((name) => message.includes(name));
    for (const address of addresses) if (isRole(address)) note(address, names);
  }
  return [...found].map(([address, names]) => ({
    id: 'deprecated-argument',
    address,
    unit: input.unit,
    severity: 'advice',
    title: 'A role uses a deprecated argument',
    message: `${address} sets ${inWords([...names]) || NAMES.join(' or ')}, which the AWS provider has deprecated.`,
    fix: {
      text: 'Move its policies to resources of their own. This writes them, with their import blocks:',
      code: `plansift migrate ${input.saved ? 'tfplan' : 'plan.json'}`,
    },
    changeIds: [changeIds.get(address) ?? []].flat(),
  }));
}

function isRole(address: string): boolean {
  return parseAddress(address)?.findLast((_, index) => index % 2 === 0)?.name === 'aws_iam_role';
}
