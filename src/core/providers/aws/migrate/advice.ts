/** The comments around the blocks: where they go, what to delete, and what should wait for them. */
import { append } from '../../../base/collections';
import { isChange, planIndex } from '../../../config/plan-index';
import { resourceOf } from '../../../engine/access/resource';
import { inWords } from '../../../engine/findings/wording';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { blockAddress, callAddress, moduleCalls } from '../../../model/address';
import { tells } from '../../../model/capabilities';
import { isLocalSource } from '../../../model/configuration';
import type { Instance } from '../../../model/input';
import { orderAfter } from '../findings/depends-on';
import { policyNames } from '../findings/policy-names';
import { rolesOf, runsAsRole } from '../findings/role-consumers';
import type { Grantee } from '../iam/identity/grantees';
import { FAMILIES, type BlockWriter, type RoleMoves } from './block-writer';
import { sourceOf } from './modules';
import { isInUse, movesOf, type Role } from './moves';

export function placement(roles: RoleMoves[]): string[] {
  const { resource } = roles[0] as RoleMoves;
  const { module, type, name } = resource.instance;
  const names = roles.flatMap(({ moves }) => moves.map(({ argument }) => argument.attachment.type.attribute));
  const deletion = `Delete ${inWords(names)} from resource "${type}" "${name}", and add these blocks beside it.`;
  if (module === '') return ['In the root module:', deletion];
  const calls = roles.map((role) => callAddress(moduleCalls(role.resource.instance.module)));
  const source = sourceOf(resource);
  // A remote source may hold a credential.
  const local = source !== undefined && isLocalSource(source);
  return [
    `In the source of ${inWords(calls)}${local ? ` (${source})` : ''}:`,
    deletion,
    ...(source === undefined || local
      ? []
      : ['That source is remote: change it there, or look for a release that has migrated.']),
  ];
}

export function cautions(roles: RoleMoves[], siblings: Role[], writer: BlockWriter): string[] {
  const lines = roles.flatMap((role) => {
    const { address } = role.grantee;
    const unseen = movesOf(role).filter(
      (move) => isInUse(move) === undefined && !role.moves.some(({ family }) => family === move.family),
    );
    return [
      ...unseen.map(
        () =>
          `${address} also has inline policies, perhaps from a dynamic block. To move them too, pick the role by name.`,
      ),
      ...role.moves.flatMap(({ family, argument, dropped, exclusive }) => [
        ...(dropped.length > 0
          ? [
              `${address} now has ${policyNames(dropped, [argument])}, which its argument leaves out. So does the new list.`,
            ]
          : []),
        ...(exclusive
          ? [
              `${exclusive.instance.address} exists already. Its ${FAMILIES[family].keys} must list all that the argument did.`,
            ]
          : []),
      ]),
    ];
  });
  if (siblings.length > 0) {
    lines.push(
      `The same block declares ${inWords(siblings.map(({ grantee }) => grantee.address))}, whose policies stay attached but are not managed here.`,
    );
  }
  if (writer.variables.length > 0) lines.push("Set each variable, or put the old argument's expression in its place.");
  return lines.map((line) => writer.secrets.scrub(line));
}

/** The resources that run as each role. */
export type Consumers = Map<Grantee, Instance[]>;

export function consumersOf(unit: JudgedUnit): Consumers {
  const isLoneState = tells(unit.input).changes === 'none';
  const resources = planIndex(unit.input)
    .entries.filter((each) => (isLoneState || isChange(each)) && runsAsRole(each))
    .map((each) => resourceOf(unit, each));
  const consumers = new Map<Grantee, Instance[]>();
  for (const resource of resources) for (const role of rolesOf(resource)) append(consumers, role, resource.instance);
  return consumers;
}

export function orderingAdvice(roles: RoleMoves[], writer: BlockWriter, consumers: Consumers): string[] {
  const advice = new Map<string, string[]>();
  for (const { grantee, resource } of writer.last.length > 0 ? roles : []) {
    const targets = writer.last.map((target) => ({ ...target, module: resource.instance.module }));
    for (const consumer of consumers.get(grantee) ?? []) {
      const { block, line } = orderAfter(resource.unit.input, consumer, targets);
      const own = blockAddress(consumer);
      const place = own === block ? 'in it' : `in ${block}`;
      advice.set(block, [`${own} runs as this role. So that it waits for a new policy, write ${place}:`, `  ${line}`]);
    }
  }
  return [...advice.values()].flat();
}
