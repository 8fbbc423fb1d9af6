import type { Trail } from '../../model/diff-tree';
import type { QuietVerdict } from '../highlight';

export type Side = 'before' | 'after';

/** A remark beside a line. It is no part of the text, so no value can forge one. */
export type Hint =
  | { kind: QuietVerdict; rule?: string; undrawn?: string }
  | { kind: 'predicted' | 'forces-replacement' }
  | { kind: 'secret'; trail: Trail }
  | { kind: 'fold'; id: string };

export interface Line {
  on: Side | 'both';
  depth: number;
  text: string;
  /** `text` is one line of a multi-line string, or else stands for lines that are left out. */
  role?: 'quoted' | 'gap';
  hints?: Hint[];
}

export const INDENT = '  ';

export function line(depth: number, text: string, role?: Line['role']): Line {
  return { on: 'both', depth, text, role, hints: undefined };
}

export function isOn(each: Line, side: Side): boolean {
  return each.on === side || each.on === 'both';
}

/** Takes the lines of one side, and puts them on that side alone. */
export function only(side: Side, lines: Line[]): Line[] {
  const kept = lines.filter((each) => isOn(each, side));
  for (const each of kept) each.on = side;
  return kept;
}

/** Several times as fast as `flat`, and a report draws every line of thousands of changes. */
export function joined(parts: Line[][]): Line[] {
  const lines: Line[] = [];
  for (const part of parts) for (const each of part) lines.push(each);
  return lines;
}

/** The bar keeps a line of a string from passing for an attribute, or for the string's end. */
export function lineText({ depth, text, role }: Line): string {
  const mark = role === 'quoted' ? (text ? '│ ' : '│') : role === 'gap' ? '··· ' : '';
  return INDENT.repeat(depth) + mark + text;
}

export function readAlike(lines: Line[]): boolean {
  const before = lines.filter((each) => each.on !== 'after');
  const after = lines.filter((each) => each.on !== 'before');
  return (
    before.length === after.length &&
    before.every((each, index) => each === after[index] || lineText(each) === lineText(after[index] as Line))
  );
}

/** Puts the hint on the first line of the new side, or of the old one where there is no other. */
export function addHint(lines: Line[], hint: Hint): void {
  const first = lines.find((each) => isOn(each, 'after')) ?? lines[0];
  if (first) first.hints = [...(first.hints ?? []), hint];
}
