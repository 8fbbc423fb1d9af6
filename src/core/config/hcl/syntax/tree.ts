/** HCL as plain data, whichever of its two syntaxes a file is in. */

import type { SourceFile, SourceRange } from '../../../model/source';

export type { SourceFile, SourceRange };

export interface Block {
  labels: string[];
  range: SourceRange;
  /** Undefined if the block has syntax that the parser does not know. */
  readonly body: Body | undefined;
}

export interface Body {
  /** In JSON, nested blocks are listed here too, since only a schema tells them from attributes. */
  attributes: ReadonlyMap<string, Attribute>;
  /** The types of the nested blocks. Empty in JSON. */
  blockTypes: string[];
  /** JSON needs to be told how many labels such a block has. */
  blocks(type: string, labels?: number): Block[];
  isJson: boolean;
}

export interface Attribute {
  range: SourceRange;
  /** JSON spells a type or a reference as a bare expression in a string, and a default as a plain value. */
  expression(reading?: JsonReading): Expression;
}

export type JsonReading = 'template' | 'bare' | 'constant';

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

export interface ForClause {
  keyName?: string;
  valueName: string;
  collection: Expression;
  /** Present where the result is an object. */
  key?: Expression;
  value: Expression;
  condition?: Expression;
  grouped: boolean;
}

export type Expression = { range: SourceRange } & (
  | { kind: 'literal'; value: string | boolean | null }
  | { kind: 'number'; digits: string }
  | { kind: 'variable'; name: string }
  | { kind: 'attribute'; of: Expression; name: string }
  | { kind: 'index'; of: Expression; key: Expression }
  /** `each` starts from the variable `SPLAT_ITEM`. */
  | { kind: 'splat'; of: Expression; each: Expression }
  | { kind: 'call'; name: string; args: Expression[]; expandsLast: boolean }
  | { kind: 'tuple'; items: Expression[] }
  | { kind: 'object'; entries: { key: Expression; value: Expression }[] }
  | ({ kind: 'for' } & ForClause)
  | { kind: 'unary'; operator: '-' | '!'; operand: Expression }
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
  | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: 'template'; parts: Expression[] }
  /** A template's `for` directive: the strings of a tuple, joined. */
  | { kind: 'join'; of: Expression }
  | { kind: 'unreadable' }
);

export type ExpressionOf<K extends Expression['kind']> = Extract<Expression, { kind: K }>;

/** No identifier can be spelled so. */
export const SPLAT_ITEM = '*';

export interface ParsedFile {
  body: Body;
  /** False where blocks may be missing from `body`, because the parser did not know some syntax. */
  isComplete: boolean;
}

export interface HclParser {
  parseFile(file: SourceFile): ParsedFile;
  /** For text that is not in a file as it stands. Every part of the result has the given range. */
  parseExpression(text: string, range: SourceRange): Expression;
  parseTemplate(text: string, range: SourceRange): Expression;
}
