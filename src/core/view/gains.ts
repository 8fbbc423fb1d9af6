/** Finds the gains that several policies or identities share. */
import type { Comparison, Permission } from '../model/access';
import { mostDangerousFirst } from './permission-order';

const KEY = /\["([\w.-]{3,})"\]/g;
const NAME = /[./]([\w-]{3,})(?:\[[^[]*)?$/;

export type Rows = Pick<Comparison, 'gained' | 'lost'>;

/**
 * The rows with `<key>` or `<name>` where a resource holds that part of `address`. Roles that each gain an action on a
 * log group of their own name then read alike, and nothing is lost: the address says what the mark stands for.
 */
export function sharedRows(rows: Rows, address: string): Rows {
  const key = [...address.matchAll(KEY)].at(-1)?.[1];
  const marks = new Map([
    [NAME.exec(address)?.[1], '<name>'],
    [key, '<key>'],
  ]);
  const own = [...marks.keys()].flatMap((text) => text?.replaceAll('.', '\\.') ?? []);
  const pattern = new RegExp(`(?<=[:/_-])(?:${own.join('|') || '(?!)'})(?![A-Za-z\\d])`, 'g');
  const shared = (row: Permission): Permission => ({
    ...row,
    resources: row.resources.map((text) => text.replace(pattern, (found) => marks.get(found) ?? found)),
    witness: undefined,
  });
  return mostDangerousFirst({ gained: rows.gained.map(shared), lost: rows.lost.map(shared) });
}

/** The rows that all of a group with equal `sharedRows` have: as they are, if they need no mark. */
export function rowsOfGroup(members: { rows: Rows; address: string }[]): Rows {
  const [first, ...others] = members as [(typeof members)[number], ...typeof members];
  const plain = ({ gained, lost }: Rows): string =>
    JSON.stringify([...gained, ...lost].map(({ resources }) => resources));
  const areEqual = others.every(({ rows }) => plain(rows) === plain(first.rows));
  return areEqual ? mostDangerousFirst(first.rows) : sharedRows(first.rows, first.address);
}
