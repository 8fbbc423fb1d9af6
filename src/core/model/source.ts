/** Places in a saved plan's source. Its text may hold secrets, so it never reaches a Review. */

export interface SourceFile {
  /** False in a downloaded module, which is not the user's to edit. */
  isOwn: boolean;
  /** Relative to the root module. */
  path: string;
  text: string;
}

/** Offsets into the file's text, and the line of `start`, from 1. */
export interface SourceRange {
  file: SourceFile;
  start: number;
  end: number;
  line: number;
}

/** A named expression that a value came through, such as `local.zone`. */
export interface Step {
  name: string;
  range: SourceRange;
}
