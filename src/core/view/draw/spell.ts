/** Writes strings so that different ones never read the same, and none can break its line. */

/** What has no shape of its own, or the shape of a plain space. */
const SHAPELESS = String.raw`[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
const HIDDEN_IN_QUOTES = new RegExp(`(?! )${SHAPELESS}`, 'gu');
/** The bracket that opens an escape is escaped too. */
const HIDDEN_IN_LINES = new RegExp(`(?![ \\t])${SHAPELESS}|⟨`, 'gu');
const PLAIN = /^[ -~]*$/;

export function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

export function hiddenCharacters(text: string): string[] {
  return text.match(HIDDEN_IN_QUOTES) ?? [];
}

export function quote(text: string): string {
  const quoted = JSON.stringify(text);
  if (PLAIN.test(quoted)) return quoted;
  return quoted.replace(HIDDEN_IN_QUOTES, (character) => {
    const digits = codePoint(character).slice(2);
    return digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits}`;
  });
}

/** One line of a multi-line string, where a backslash is only a backslash. */
export function spellLine(text: string): string {
  if (PLAIN.test(text)) return text;
  return text.replace(HIDDEN_IN_LINES, (character) => `⟨${character === '\r' ? 'CR' : codePoint(character)}⟩`);
}
