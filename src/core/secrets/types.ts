/** The secrets of all inputs of one review. */
export interface Secrets {
  /** Whether the text holds a copy of a secret, or something with a credential's shape. */
  foundIn(text: string): boolean;
  /** The text with all such parts masked. */
  scrub(text: string): string;
}
