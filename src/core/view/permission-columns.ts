/** The columns of a table of gains and losses. Every domain has the same table, in its own words. */
import type { Permission } from '../model/access';

export interface Column {
  name: 'actions' | 'role' | 'resources' | 'principals' | 'conditions';
  heading: string;
  /** What leads the cell where the cells stand one below the other. */
  word: string;
}

const CONDITION: Column = { name: 'conditions', heading: 'Condition', word: 'if' };

const OF_GRANTS: Column[] = [
  { name: 'actions', heading: 'Action', word: '' },
  { name: 'resources', heading: 'Resource', word: 'on' },
  { name: 'principals', heading: 'Principal', word: 'by' },
  { name: 'role', heading: 'Through', word: 'via' },
  CONDITION,
];

const OF_TRAFFIC: Column[] = [
  { name: 'actions', heading: 'Traffic', word: '' },
  { name: 'principals', heading: 'From', word: 'from' },
  { name: 'resources', heading: 'To', word: 'to' },
  CONDITION,
];

/** Those that some row fills. The first is always that of the actions. */
export function columnsOf(rows: Permission[]): [Column, ...Column[]] {
  const [first, ...others] = (rows.some(({ traffic }) => traffic) ? OF_TRAFFIC : OF_GRANTS) as [Column, ...Column[]];
  return [first, ...others.filter(({ name }) => rows.some((row) => itemsIn(row, name).length > 0))];
}

export function itemsIn(row: Permission, name: Column['name']): string[] {
  return name === 'actions' ? row.actions.map(({ pattern }) => pattern) : [row[name] ?? []].flat();
}
