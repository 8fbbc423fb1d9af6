import type { SourceRange } from './source';

/** All that a Review keeps of a saved plan's source. */
export interface Location {
  /** Relative to the root module. */
  file: string;
  line: number;
}

export function locationOf({ file, line }: SourceRange): Location {
  return { file: file.path, line };
}

export function locationText({ file, line }: Location): string {
  return `${file}:${line}`;
}

/** `NAME (main.tf:8)`, where the place is known. */
export function withLocation(name: string, range: SourceRange | undefined): string {
  return range ? `${name} (${locationText(locationOf(range))})` : name;
}
