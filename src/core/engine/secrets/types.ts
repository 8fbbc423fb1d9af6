/** A part of a text: `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** The secrets of all inputs of one review. */
export interface Secrets {
  /** The copies of secrets in the text, and whatever has a credential's shape: in order, and apart from each other. */
  spansIn(text: string): readonly Span[];
  /** Whether the text has any such part. */
  foundIn(text: string): boolean;
  /** The text with all such parts masked. */
  scrub(text: string): string;
  /** Whether a resource of this type is imported by its secret. */
  hasSecretImportId(type: string): boolean;
}
