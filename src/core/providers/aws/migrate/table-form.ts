/** One resource with `for_each` over a table: for a role block whose instances have different policies. */
import { textOf } from '../../../engine/access/resource';
import { accountOf } from '../iam/identity/accounts';
import { FAMILIES, type BlockWriter, type RoleMoves } from './block-writer';
import { indent, indexed, list, object, quote, reference, slug, type Attributes } from './hcl';
import type { Move, Policy } from './moves';
import { Names } from './names';
import { keyExpression, textExpression, type Expression, type Scope } from './values';

interface Row {
  role: RoleMoves;
  move: Move;
  key: string;
  /** The cells that say which role it is. */
  cells: Attributes;
  scope: Scope;
}

export function writeTable(roles: RoleMoves[], writer: BlockWriter): void {
  const { instance } = (roles[0] as RoleMoves).resource;
  // A module's code cannot tell which call it runs in, so each call picks its rows by the roles that it has.
  const shared = instance.module !== '';
  const by = new Set(roles.map((role) => writer.nameOf(role))).size < roles.length ? 'arn' : 'name';
  const block = reference({ ...instance, index: undefined });
  const cell = by === 'arn' ? 'row.role_arn' : 'row.role';
  const isHere =
    instance.index === undefined
      ? `${cell} == ${block}.${by}`
      : `contains([for role in ${block} : role.${by}], ${cell})`;
  const forEach = (table: Attributes): Attributes => [
    [
      'for_each',
      shared ? `{\n${indent(`for key, row in ${object(table)} : key => row if ${isHere}`)}\n}` : object(table),
    ],
  ];
  for (const family of ['managed', 'inline'] as const) {
    const rows = roles.flatMap((role) =>
      role.moves
        .filter((move) => move.family === family)
        .map((move): Row => {
          const scope = { module: role.resource.instance.module, shared, secrets: writer.secrets };
          return { role, move, scope, ...(shared ? namedRole(role, by, writer) : referredRole(role)) };
        }),
    );
    const singles = writeSingles(
      rows.filter(({ move }) => writer.needsSingles(move)),
      forEach,
      writer,
    );
    writeExclusive(
      rows.filter(({ move }) => !move.exclusive),
      singles,
      forEach,
      writer,
    );
    if (singles && rows.some(({ move }) => move.exclusive))
      writer.last.push({ type: FAMILIES[family].single, name: singles });
  }
}

function referredRole({ resource: { instance } }: RoleMoves): Pick<Row, 'key' | 'cells'> {
  return { key: String(instance.index), cells: [['role', `${reference(instance)}.name`]] };
}

/** Roles in different accounts may share a name. */
function namedRole(role: RoleMoves, by: 'name' | 'arn', writer: BlockWriter): Pick<Row, 'key' | 'cells'> {
  const name = writer.nameOf(role) ?? '';
  const cells: Attributes = [['role', quote(name)]];
  if (by === 'name') return { key: name, cells };
  const { after } = role.resource;
  return {
    key: `${accountOf(after, 'arn')}/${name}`,
    cells: [...cells, ['role_arn', quote(textOf(after, 'arn') ?? '')]],
  };
}

function cellCode(expression: Expression, row: Row, policy: Policy, suffix: string, writer: BlockWriter): string {
  const name = `${row.role.resource.instance.name}_${slug(row.key)}_${writer.label(policy)}_${suffix}`;
  return writer.code(expression, name, row.scope.shared);
}

/** Gives the new resource's name. */
function writeSingles(
  rows: Row[],
  forEach: (table: Attributes) => Attributes,
  writer: BlockWriter,
): string | undefined {
  const [first] = rows;
  if (!first) return undefined;
  const { single, key } = FAMILIES[first.move.family];
  const inline = first.move.family === 'inline';
  const keys = new Names();
  const entries = rows.flatMap((row) =>
    row.move.unowned.map((policy) => ({ row, policy, key: keys.unique('', `${row.key}/${writer.label(policy)}`) })),
  );
  const table = entries.map(({ row, policy, ...entry }): Attributes[number] => {
    const cells: Attributes = [
      ...row.cells,
      [key, cellCode(keyExpression(policy, row.scope), row, policy, key, writer)],
    ];
    if (inline)
      cells.push(['policy', cellCode(textExpression(policy.document, row.scope), row, policy, 'policy', writer)]);
    return [quote(entry.key), object(cells)];
  });
  const columns = ['role', key, ...(inline ? ['policy'] : [])];
  const name = writer.resource(
    single,
    first.role.resource.instance.name,
    forEach(table),
    columns.map((column) => [column, `each.value.${column}`]),
  );
  for (const { row, policy, ...entry } of entries)
    writer.import(row.role, row.move, policy, `${single}.${name}${indexed(entry.key)}`);
  return name;
}

function writeExclusive(
  rows: Row[],
  singles: string | undefined,
  forEach: (table: Attributes) => Attributes,
  writer: BlockWriter,
): void {
  const [first] = rows;
  if (!first) return;
  const { single, key, exclusive, keys } = FAMILIES[first.move.family];
  const spelled = ({ move }: Row): Policy[] =>
    writer.needsSingles(move) ? move.owned : [...move.unowned, ...move.owned];
  const hasColumn = singles === undefined || rows.some((row) => spelled(row).length > 0);
  const table = rows.map((row): Attributes[number] => {
    const items = spelled(row).map((policy) => cellCode(keyExpression(policy, row.scope), row, policy, key, writer));
    return [quote(row.key), object(hasColumn ? [...row.cells, [keys, list(items)]] : row.cells)];
  });
  const fromSingles = `[for grant in ${single}.${singles} : grant.${key} if grant.role == each.value.role]`;
  const value =
    singles === undefined
      ? `each.value.${keys}`
      : hasColumn
        ? `concat(${fromSingles}, each.value.${keys})`
        : fromSingles;
  const name = writer.resource(exclusive, first.role.resource.instance.name, forEach(table), [
    ['role_name', 'each.value.role'],
    [keys, value],
  ]);
  writer.last.push({ type: exclusive, name });
}
