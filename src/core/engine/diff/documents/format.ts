import type { Value } from '../../../base/json/value';
import type { DocumentNode } from '../../../model/diff-tree';

/** One kind of thing that a string can hold. */
export interface Format extends Pick<DocumentNode, 'language'> {
  /** Nothing where the text is not of this kind, does not parse, or passes a limit: it is then compared as text. */
  read(text: string, name: string): Content | undefined;
}

export interface Content extends Pick<DocumentNode, 'encoding'> {
  /** Equal for two texts that differ only in layout. */
  value: Value;
}

/** Longer documents, once decoded, are compared as text. */
export const MAX_DOCUMENT_LENGTH = 4 * 2 ** 20;
