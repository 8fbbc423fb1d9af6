/** The sections for one plan or state: one for each role block, and then the imports. */
import { groupBy } from '../../../base/collections';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Secrets } from '../../../engine/secrets/types';
import { cautions, consumersOf, orderingAdvice, placement, type Consumers } from './advice';
import { BlockWriter, FAMILIES, type RoleMoves } from './block-writer';
import { comment } from './hcl';
import { moduleIdentity, namesByModule } from './modules';
import type { Move, Role } from './moves';
import { areAlike, writePlain } from './plain-form';
import { possibleMoves, rolesIn, wantedMoves } from './roles';
import { writeTable } from './table-form';

export interface Written {
  roles: RoleMoves[];
  sections: string[];
}

export function migrateUnit(unit: JudgedUnit, picks: Set<string>, lean: boolean, secrets: Secrets): Written {
  const consumers = consumersOf(unit);
  const namesIn = namesByModule(unit);
  // The instances that one `resource` block declares, over all calls of its module's source.
  const blocks = groupBy(rolesIn(unit), ({ resource }) => `${moduleIdentity(resource)} ${resource.instance.name}`);
  const written = [...blocks.values()].map((block) => {
    const writer = new BlockWriter(namesIn(block[0].resource), secrets, lean);
    return { ...migrateBlock(block, picks, writer, consumers), imports: writer.imports };
  });
  const sections = written.flatMap((each) => each.sections);
  const imports = written.flatMap((each) => each.imports);
  if (imports.length > 0) {
    const heading = comment('In the root module, where all import blocks belong. Delete them once they are applied.');
    sections.push([heading, ...imports].join('\n\n'));
  }
  if (sections.length > 0 && unit.input.unit !== undefined) sections.unshift(comment(`===== ${unit.input.unit} =====`));
  return { roles: written.flatMap((each) => each.roles), sections };
}

function migrateBlock(block: Role[], picks: Set<string>, writer: BlockWriter, consumers: Consumers): Written {
  const all = block.map((role) => ({ ...role, moves: wantedMoves(role, picks) }));
  const chosen = all.filter(({ moves }) => moves.length > 0);
  if (!chosen[0]) return { roles: [], sections: [] };
  // All instances lose the argument together, so one unknown list holds back the whole block.
  const unknown = chosen.flatMap(({ grantee, moves }) =>
    moves.flatMap((move) => (move.argument.unknown ? { grantee, move } : [])),
  );
  if (unknown[0]) return { roles: [], sections: [withUnknownList(unknown[0].grantee.address, unknown[0].move)] };
  const { instance, unit } = chosen[0].resource;
  // A state does not show which other calls share a module's source, and would get its blocks too.
  const seesAllCalls = instance.module === '' || unit.input.configuration !== undefined;
  const plain =
    instance.index === undefined && seesAllCalls && chosen.length === all.length && areAlike(chosen, writer);
  const fits = (role: Role): boolean => plain || instance.module === '' || writer.nameOf(role) !== undefined;
  const roles = chosen.filter(fits);
  const sections = chosen.filter((role) => !fits(role)).map(leftOut);
  if (roles.length === 0) return { roles, sections };

  (plain ? writePlain : writeTable)(roles, writer);
  const siblings = all.filter((role) => role.moves.length === 0 && possibleMoves(role).length > 0);
  const opening = comment(...placement(roles), ...cautions(roles, siblings, writer));
  const advice = orderingAdvice(roles, writer, consumers);
  const closing = advice.length > 0 ? [comment(...advice)] : [];
  return { roles, sections: [...sections, [opening, ...writer.variables, ...writer.blocks, ...closing].join('\n\n')] };
}

function withUnknownList(address: string, { argument, family }: Move): string {
  const { attribute } = argument.attachment.type;
  const { exclusive, keys } = FAMILIES[family];
  return comment(
    `${address} is left out: part of its ${attribute} is known only after apply, and a plan does not show the rest.`,
    'Apply this plan first, then plan and migrate again.',
    ...(family === 'managed' ? [`Or move the argument's expression by hand, to ${keys} of an ${exclusive}.`] : []),
  );
}

function leftOut({ grantee }: Role): string {
  return comment(
    `${grantee.address} is left out: its name is sensitive or not yet known, so its module cannot tell it from others.`,
  );
}
