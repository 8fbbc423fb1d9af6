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
  const key = address.includes('["') ? [...address.matchAll(KEY)].at(-1)?.[1] : undefined;
  const name = NAME.exec(address)?.[1];
  const marked = (text: string): string =>
    withMark(withMark(text, name === key ? undefined : name, '<name>'), key, '<key>');
  const shared = (row: Permission): Permission => ({
    ...row,
    resources: row.resources.map(marked),
    witness: undefined,
  });
  return mostDangerousFirst({ gained: rows.gained.map(shared), lost: rows.lost.map(shared) });
}

/** Only where the part stands by itself. A pattern would have to be compiled for each of thousands of addresses. */
function withMark(text: string, part: string | undefined, mark: string): string {
  if (part === undefined || !text.includes(part)) return text;
  return text.replaceAll(part, (found, at: number) =>
    /[:/_-]/.test(text[at - 1] ?? '') && !/[A-Za-z\d]/.test(text[at + found.length] ?? '') ? mark : found,
  );
}

/** The rows that all of a group with equal `sharedRows` have: as they are, if they need no mark. */
export function rowsOfGroup(members: { rows: Rows; address: string }[]): Rows {
  const [first, ...others] = members as [(typeof members)[number], ...typeof members];
  const plain = ({ gained, lost }: Rows): string =>
    JSON.stringify([...gained, ...lost].map(({ resources }) => resources));
  const areEqual = others.every(({ rows }) => plain(rows) === plain(first.rows));
  return areEqual ? mostDangerousFirst(first.rows) : sharedRows(first.rows, first.address);
}
