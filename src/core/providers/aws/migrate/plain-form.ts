/** One resource for each policy: for a role without `count` or `for_each` that is alike wherever its module is called. */
import { FAMILIES, type Draft, type RoleMoves } from './draft';
import { list, reference, type Attributes } from './hcl';
import type { Move, Policy } from './moves';
import { keyExpression, textExpression, type Scope } from './values';

export function areAlike(roles: RoleMoves[], { secrets }: Draft): boolean {
  const shapes = roles.map(({ resource, moves }) => {
    const scope = { module: resource.instance.module, shared: false, secrets };
    const shapeOf = (policy: Policy): unknown => [
      keyExpression(policy, scope),
      policy.document && textExpression(policy.document, scope),
    ];
    return JSON.stringify(
      moves.map(({ family, loose, owned, exclusive }) => [family, loose.map(shapeOf), owned.map(shapeOf), !exclusive]),
    );
  });
  return new Set(shapes).size === 1;
}

export function writePlain(roles: RoleMoves[], draft: Draft): void {
  const [first] = roles as [RoleMoves];
  const { instance } = first.resource;
  const scope: Scope = { module: instance.module, shared: false, secrets: draft.secrets };
  const roleName = `${reference(instance)}.name`;
  first.moves.forEach((move, moveIndex) => {
    const { single, key, exclusive, keys } = FAMILIES[move.family];
    const nameFor = (policy: Policy): string => `${instance.name}_${draft.label(policy)}`;
    const keyCode = (policy: Policy): string => draft.code(keyExpression(policy, scope), `${nameFor(policy)}_${key}`);
    const listed = move.loose.map((policy, index) => {
      if (!draft.needsSingles(move)) return keyCode(policy);
      const attributes: Attributes = [
        ['role', roleName],
        [key, keyCode(policy)],
      ];
      if (move.family === 'inline')
        attributes.push(['policy', draft.code(textExpression(policy.document, scope), `${nameFor(policy)}_policy`)]);
      const name = draft.resource(single, nameFor(policy), attributes);
      for (const role of roles) {
        const own = role.moves[moveIndex] as Move;
        draft.import(role, own, own.loose[index] as Policy, `${single}.${name}`);
      }
      if (move.exclusive) draft.last.push({ type: single, name });
      return `${single}.${name}.${key}`;
    });
    if (move.exclusive) return;
    const name = draft.resource(exclusive, instance.name, [
      ['role_name', roleName],
      [keys, list([...listed, ...move.owned.map(keyCode)])],
    ]);
    draft.last.push({ type: exclusive, name });
  });
}
