/** Parses what stands between a block's braces. Brackets give the structure, so lost indentation does no harm. */
import { MAX_DEPTH } from '../../base/json/embedded';
import { numberFrom } from '../../base/json/number';
import { omitted, UNKNOWN, UNSEEN, withheld } from '../../base/json/placeholder';
import { equalValues, type Path, type Value } from '../../base/json/value';
import { tooDeep } from '../../base/limits';
import { CiMasks, holdsCiMask, MASK, maskedOpening } from './ci-masks';
import { headingOf } from './heading';
import { readHeredoc } from './heredoc';
import { Unparsable, type Cursor, type Line } from './lines';
import { Members } from './members';
import { endOfQuoted, unquote } from '../../base/quoted';
import { both, hiddenBy, onlyMarked, REMARKED, type Sides } from './sides';

/** Before 1.4, a JSON key is printed without quotes whatever it holds. */
const NAME = /(?:[^"=]{1,500}(?= = )|[^\s"=#(){}[\]]+)/y;
const ASSIGNMENT = /\s*=\s*/y;
const ARROW = /\s*->\s*/y;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const WORD = /(?:true|false|null)/y;
const KNOWN_LATER = /\(known after apply\)/y;
const NOT_PRINTED = /\((?:sensitive(?: value)?|write-only attribute(?:, sensitive)?|ephemeral value)\)/y;
const REMARK = /\s*# (?:forces replacement|whitespace changes(?: force replacement)?)/y;
const GAP = /^#\s+\((\d+) unchanged \w+ hidden\)/;
const MASKED_VALUE = /\*{3,6}/y;
const MASK_ENDS_LINE = /^\*\*\*(?:\s+# .*)?$/;
const COMMA = /\s*,/y;
const MARKS = new Set(['', '+', '-', '~']);

/** Terraform 1.4 to 1.7.3 compare JSON numbers as doubles, and call a change past that "whitespace". */
const LONG_NUMBER = /[:,[](?:"\u007f|-?(?:\d\.?){16})/;
/** Each level doubles the backslashes of the one below. */
const MAX_NESTED_DOCUMENTS = 4;

/** One for each block. It throws `Unparsable` with the cursor on the line at fault. */
export class ValueParser {
  readonly replacePaths: Path[] = [];
  readonly ciMasks = new CiMasks();
  readonly #cursor: Cursor;
  readonly #mayBeDrift: boolean;
  readonly #path: Path = [];
  /** The lengths of the path at each enclosing `jsonencode(`. */
  readonly #documents: number[] = [];
  /** What is left of the current line. */
  #rest = '';
  /** Whether a comment has said of the next value that only its sensitivity changes. */
  #valueIsUnchanged = false;

  /** `mayBeDrift`: drift counts as unchanged whatever the plan does not use, even in a block that is gone. */
  constructor(cursor: Cursor, mayBeDrift = false) {
    this.#cursor = cursor;
    this.#mayBeDrift = mayBeDrift;
  }

  /** From a resource's opening line to past its closing brace. */
  resource(): Sides {
    const { mark, text, column } = this.#cursor.line as Line;
    this.#rest = text.slice(text.lastIndexOf('"') + 1).trimStart();
    if (this.#rest.startsWith(MASK)) this.#rest = this.#rest.replace(/\*+/, maskedOpening(this.#cursor) ? '{' : '{}');
    const sides = this.#term(mark);
    // If a line was lost, an inner brace ends the block, and the changes after it would go unseen.
    if ((this.#cursor.line as Line).column > column + 2) throw new Unparsable();
    this.#endLine();
    return sides;
  }

  /** From a line `name = value` to past the value's end. */
  output(): Sides {
    const line = this.#begin();
    this.#name();
    this.#take(ASSIGNMENT);
    return this.#value(line.mark);
  }

  #valueAt(step: Path[number], mark: string): Sides {
    if (this.#path.push(step) > MAX_DEPTH + 1) throw tooDeep();
    const sides = this.#value(mark);
    this.#path.pop();
    return sides;
  }

  /** A term, or two with an arrow between them. */
  #value(mark: string): Sides {
    let sides = this.#term(mark);
    this.#remarks();
    if (this.#take(ARROW)) sides = { before: sides.before, after: this.#term(mark).after };
    this.#remarks();
    this.#take(COMMA);
    this.#endLine();
    return mark === '~' && equalValues(sides.before, sides.after) ? unseen(sides) : onlyMarked(mark, sides);
  }

  #term(mark: string): Sides {
    if (this.#rest.startsWith(MASK)) return this.#masked(mark);
    const rest = this.#rest;
    if (rest.startsWith('"')) return both(this.#string(mark));
    if (rest.startsWith('{')) return this.#map(mark);
    if (rest.startsWith('[')) return this.#list();
    if (rest.startsWith('jsonencode(')) return this.#document(mark);
    if (rest.startsWith('<<')) return this.#heredoc(mark);
    if (this.#take(KNOWN_LATER)) return { before: undefined, after: UNKNOWN };
    if (this.#take(NOT_PRINTED)) return this.#valueIsUnchanged ? both(REMARKED) : hiddenBy(mark);
    const number = this.#take(NUMBER);
    if (number) return both(numberFrom(number));
    const word = this.#take(WORD);
    if (!word) throw new Unparsable();
    return both(word === 'null' ? null : word === 'true');
  }

  /** A bracket, or a value that stays unknown. */
  #masked(mark: string): Sides {
    const opening = MASK_ENDS_LINE.test(this.#rest) && maskedOpening(this.#cursor);
    this.#take(MASKED_VALUE);
    if (opening) {
      this.#rest = opening + this.#rest;
      return this.#term(mark);
    }
    this.ciMasks.note(MASK, mark);
    return both(MASK);
  }

  #map(mark: string): Sides {
    const members = new Members();
    let hidden = 0;
    let isWithheld = false;
    // Where a whole block comes or goes, the attributes that count as unchanged are its empty strings.
    const hidesOnlyBlanks = (mark === '+' || mark === '-') && this.#path.length > 0 && !this.#mayBeDrift;
    this.#each('}', (line) => {
      if (isComment(line)) {
        const count = gapIn(line);
        if (!(hidesOnlyBlanks && line.text.includes('attribute'))) hidden += count;
        isWithheld ||= line.text.includes('At least one attribute in this block is');
        return this.#cursor.advance();
      }
      const name = this.#name();
      if (this.#take(ASSIGNMENT)) return members.addAttribute(name, this.#valueAt(name, line.mark));
      const label = this.#rest.startsWith('"') ? this.#name() : undefined;
      if (!/^[{(*]/.test(this.#rest)) throw new Unparsable();
      const position = label ?? members.nextIndex(name, line.mark === '-' ? 'before' : 'after');
      this.#path.push(name);
      members.addBlock(name, label, this.#valueAt(position, line.mark));
      this.#path.pop();
    });
    if (hidden) members.addGap(omitted(hidden, this.#cursor.position));
    return isWithheld ? hiddenBy(mark) : members;
  }

  #list(): Sides {
    const before: Value[] = [];
    const after: Value[] = [];
    this.#each(']', (line) => {
      let item: Sides;
      if (isComment(line)) {
        const hidden = gapIn(line);
        this.#cursor.advance();
        if (!hidden) return;
        item = both(omitted(hidden, this.#cursor.position));
      } else item = this.#valueAt((line.mark === '-' ? before : after).length, line.mark);
      if (item.before !== undefined) before.push(item.before);
      if (item.after !== undefined) after.push(item.after);
    });
    return { before, after };
  }

  /** Goes from an opening bracket to past the closing one. `read` must move past each line that it is given. */
  #each(closing: string, read: (line: Line) => void): void {
    const { column } = this.#cursor.line as Line;
    const closes = (line: Line): boolean =>
      line.text.startsWith(closing) || (!line.mark && line.column <= column && line.text.startsWith(MASK));
    this.#rest = this.#rest.slice(1);
    if (!this.#rest.startsWith(closing) && !this.#rest.startsWith(MASK)) {
      this.#endLine();
      for (let line = this.#begin(); !closes(line); line = this.#begin()) {
        read(line);
        this.#valueIsUnchanged = isComment(line) && line.text.endsWith('The value is unchanged.');
      }
    }
    this.#rest = this.#rest.slice(this.#rest.startsWith(MASK) ? MASK.length : 1);
  }

  #document(mark: string): Sides {
    if (this.#documents.push(this.#path.length) > MAX_NESTED_DOCUMENTS) throw new Unparsable();
    this.#rest = this.#rest.slice('jsonencode('.length);
    let layoutChanges = this.#remarks();
    let content: Sides;
    if (this.#rest) content = this.#term(mark);
    else {
      this.#endLine();
      content = this.#value(this.#begin().mark);
      this.#begin();
    }
    if (!this.#take(/\)/y)) throw new Unparsable();
    layoutChanges = this.#remarks() || layoutChanges;
    this.#documents.pop();

    const before = JSON.stringify(content.before) as string | undefined;
    if (content.after === UNSEEN) return { before, after: UNSEEN };
    const after = JSON.stringify(content.after) as string | undefined;
    if (!layoutChanges || before !== after || after === undefined || LONG_NUMBER.test(after)) return { before, after };
    return { before, after: `${after}\n` };
  }

  #heredoc(mark: string): Sides {
    const opening = this.#take(/<<[-~]?EOT/y);
    this.#remarks();
    if (!opening || this.#rest) throw new Unparsable();
    const { before, after, hasMarks } = readHeredoc(this.#cursor, mark === '~');
    this.#rest = this.#begin().text.slice('EOT'.length);
    // A log or a paste can lose what made two lines differ, such as a carriage return. The text at least shows which.
    if (hasMarks && mark === '~' && before === after) throw new Unparsable();
    this.ciMasks.note(after, mark);
    // Terraform trims a heredoc, so one that changes without a marked line changes in the white space at its ends.
    const endsDiffer = mark === '~' && !hasMarks && !this.#rest.trimStart().startsWith('->');
    return { before, after: endsDiffer ? `${after}\n` : after };
  }

  #string(mark: string): string {
    const text = this.#quoted();
    this.ciMasks.note(text, mark);
    return text;
  }

  #name(): string {
    const name = this.#rest.startsWith('"') ? this.#quoted() : this.#take(NAME)?.trimEnd();
    if (name === undefined) throw new Unparsable();
    this.#rest = this.#rest.trimStart();
    return name;
  }

  #quoted(): string {
    const end = endOfQuoted(this.#rest, 0);
    if (end < 0) throw new Unparsable();
    const quoted = this.#rest.slice(0, end);
    this.#rest = this.#rest.slice(end);
    return unquote(quoted);
  }

  /** Notes `# forces replacement`, and tells whether there is a `# whitespace changes`. */
  #remarks(): boolean {
    const remark = this.#take(REMARK);
    if (!remark) return false;
    const path = this.#path.slice(0, this.#documents[0]);
    if (remark.endsWith('replacement') && !equalValues(path, this.replacePaths.at(-1))) this.replacePaths.push(path);
    return remark.includes('whitespace');
  }

  /** Starts on the next line that is not blank. */
  #begin(): Line {
    while (this.#cursor.line?.text === '') this.#cursor.advance();
    const { line } = this.#cursor;
    if (!line || !MARKS.has(line.mark)) throw new Unparsable();
    this.#rest = line.text;
    return line;
  }

  #endLine(): void {
    this.#remarks();
    if (this.#rest) throw new Unparsable();
    this.#cursor.advance();
  }

  /** The patterns are sticky, which tells a match's length without building the match. */
  #take(pattern: RegExp): string | undefined {
    const rest = this.#rest;
    pattern.lastIndex = 0;
    if (!rest || !pattern.test(rest)) return undefined;
    this.#rest = rest.slice(pattern.lastIndex);
    return rest.slice(0, pattern.lastIndex);
  }
}

/** A difference that the text announces and does not show stays a difference. It may be a secret's. */
function unseen(sides: Sides): Sides {
  const printed = JSON.stringify(sides.before ?? null);
  if (holdsCiMask(printed)) return hiddenBy('~');
  if (printed.includes(REMARKED)) return sides;
  return printed.includes(withheld('same')) ? hiddenBy('~') : { before: sides.before, after: UNSEEN };
}

function isComment({ mark, text }: Line): boolean {
  return !mark && text.startsWith('#');
}

/** How many members a comment says are left out. A heading means that the block lost its end. */
function gapIn({ text }: Line): number {
  const count = GAP.exec(text)?.[1];
  if (!count && headingOf(text)) throw new Unparsable();
  return Number(count ?? 0);
}
