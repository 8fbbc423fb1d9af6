/** Collects the blocks for one role block, and keeps their names apart from all others. */
import { isMarked, textOf } from '../../../engine/access/resource';
import type { Secrets } from '../../../engine/secrets/types';
import { identifier, modulePrefix, object, quote, slug, type Attributes } from './hcl';
import type { Move, Policy, Role } from './moves';
import type { Names } from './names';
import { isSecretKey, type Expression } from './values';

export const FAMILIES = {
  managed: {
    single: 'aws_iam_role_policy_attachment',
    key: 'policy_arn',
    exclusive: 'aws_iam_role_policy_attachments_exclusive',
    keys: 'policy_arns',
    separator: '/',
  },
  inline: {
    single: 'aws_iam_role_policy',
    key: 'name',
    exclusive: 'aws_iam_role_policies_exclusive',
    keys: 'policy_names',
    separator: ':',
  },
};

export interface RoleMoves extends Role {
  moves: Move[];
}

export class BlockWriter {
  readonly blocks: string[] = [];
  readonly variables: string[] = [];
  readonly imports: string[] = [];
  /** What a resource that runs as the role should wait for. */
  readonly last: { type: string; name: string }[] = [];

  constructor(
    readonly names: Names,
    readonly secrets: Secrets,
    readonly lean: boolean,
  ) {}

  /** In the lean form, the exclusive list attaches managed policies by itself. */
  needsSingles(move: Move): boolean {
    return move.unowned.length > 0 && !(this.lean && move.family === 'managed');
  }

  resource(type: string, wanted: string, ...paragraphs: Attributes[]): string {
    const name = this.names.unique(`${type}.`, identifier(wanted));
    this.blocks.push(`resource "${type}" "${name}" ${object(...paragraphs)}`);
    return name;
  }

  /** `optional` where other calls of the module have no use for the variable. */
  code(expression: Expression, wanted: string, optional = false): string {
    if ('code' in expression) return expression.code;
    const name = this.names.unique('var.', identifier(wanted));
    const sensitive = expression.variable === 'sensitive';
    const attributes: Attributes = [
      [
        'description',
        quote(
          `Give it what the role's old argument had. That is ${sensitive ? 'sensitive' : 'known only after apply'}.`,
        ),
      ],
      ['type', 'string'],
    ];
    if (optional) attributes.push(['default', 'null']);
    if (sensitive) attributes.push(['sensitive', 'true']);
    this.variables.push(`variable "${name}" ${object(attributes)}`);
    return `var.${name}`;
  }

  /** An id cannot be sensitive. Without its import a policy is put in place again, which changes nothing. */
  import(role: Role, { family }: Move, policy: Policy, address: string): void {
    const name = this.nameOf(role);
    if (!policy.exists || name === undefined || isSecretKey(policy, this.secrets)) return;
    const to = modulePrefix(role.resource.instance.module) + address;
    const id = quote(name + FAMILIES[family].separator + policy.key);
    this.imports.push(
      `import ${object([
        ['to', to],
        ['id', id],
      ])}`,
    );
  }

  /** Nothing where it is secret or not yet known. */
  nameOf({ resource }: Role): string | undefined {
    const name = textOf(resource.after, 'name');
    return name === undefined || isMarked(resource, 'name') || this.secrets.foundIn(name) ? undefined : name;
  }

  /** A short word for a policy, to build names from. */
  label(policy: Policy): string {
    if (isSecretKey(policy, this.secrets)) return 'sensitive';
    // The end of an ARN, or of the address of a policy that has none yet.
    return slug(policy.key.split(/\/|aws_iam_policy\./).at(-1) ?? '');
  }
}
