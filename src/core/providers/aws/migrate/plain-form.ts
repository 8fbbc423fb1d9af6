/** One resource for each policy: for a role without `count` or `for_each` that is alike wherever its module is called. */
import { FAMILIES, type BlockWriter, type RoleMoves } from './block-writer';
import { list, reference, type Attributes } from './hcl';
import type { Move, Policy } from './moves';
import { keyExpression, textExpression, type Scope } from './values';

export function areAlike(roles: RoleMoves[], { secrets }: BlockWriter): boolean {
  const shapes = roles.map(({ resource, moves }) => {
    const scope = { module: resource.instance.module, shared: false, secrets };
    const shapeOf = (policy: Policy): unknown => [
      keyExpression(policy, scope),
      policy.document && textExpression(policy.document, scope),
    ];
    return JSON.stringify(
      moves.map(({ family, unowned, owned, exclusive }) => [
        family,
        unowned.map(shapeOf),
        owned.map(shapeOf),
        !exclusive,
      ]),
    );
  });
  return new Set(shapes).size === 1;
}

export function writePlain(roles: RoleMoves[], writer: BlockWriter): void {
  const [first] = roles as [RoleMoves];
  const { instance } = first.resource;
  const scope: Scope = { module: instance.module, shared: false, secrets: writer.secrets };
  const roleName = `${reference(instance)}.name`;
  first.moves.forEach((move, moveIndex) => {
    const { single, key, exclusive, keys } = FAMILIES[move.family];
    const nameFor = (policy: Policy): string => `${instance.name}_${writer.label(policy)}`;
    const keyCode = (policy: Policy): string => writer.code(keyExpression(policy, scope), `${nameFor(policy)}_${key}`);
    const listed = move.unowned.map((policy, index) => {
      if (!writer.needsSingles(move)) return keyCode(policy);
      const attributes: Attributes = [
        ['role', roleName],
        [key, keyCode(policy)],
      ];
      if (move.family === 'inline')
        attributes.push(['policy', writer.code(textExpression(policy.document, scope), `${nameFor(policy)}_policy`)]);
      const name = writer.resource(single, nameFor(policy), attributes);
      for (const role of roles) {
        const own = role.moves[moveIndex] as Move;
        writer.import(role, own, own.unowned[index] as Policy, `${single}.${name}`);
      }
      if (move.exclusive) writer.last.push({ type: single, name });
      return `${single}.${name}.${key}`;
    });
    if (move.exclusive) return;
    const name = writer.resource(exclusive, instance.name, [
      ['role_name', roleName],
      [keys, list([...listed, ...move.owned.map(keyCode)])],
    ]);
    writer.last.push({ type: exclusive, name });
  });
}
