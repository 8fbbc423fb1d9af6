/** Splits HCL into coloured pieces with Monaco's grammar. The page draws them itself, as text. */
import { editor, languages } from 'monaco-editor/editor';
import { language } from 'monaco-editor/languages/definitions/hcl/hcl';

export interface Piece {
  text: string;
  /** Monaco's class of token, such as `string` or `comment`. */
  kind?: string;
}

const LANGUAGE = 'hcl';
/** The grammar takes quadratic time on a long line. */
const MAX_LINE_LENGTH = 2000;

languages.register({ id: LANGUAGE });
languages.setMonarchTokensProvider(LANGUAGE, language);

export function piecesOf(lines: string[]): Piece[][] {
  const tokenized = editor.tokenize(
    lines.map((line) => (line.length > MAX_LINE_LENGTH ? '' : line)).join('\n'),
    LANGUAGE,
  );
  return lines.map((line, index) => {
    const tokens = tokenized[index] ?? [];
    if (tokens.length === 0) return [{ text: line }];
    return tokens.map(({ offset, type }, at) => ({
      text: line.slice(offset, tokens[at + 1]?.offset),
      kind: type.split('.')[0],
    }));
  });
}
