/** Maps into which a provider merges the user's tags or labels and its own defaults. */

const MERGES = [
  { written: 'tags_all', copies: [], sources: ['tags'] },
  { written: 'effective_labels', copies: ['terraform_labels'], sources: ['labels', 'resource_labels', 'user_labels'] },
  { written: 'effective_annotations', copies: [], sources: ['annotations'] },
];

/** Each merged map, with the arguments that feed it. */
export const MERGED_COPIES = new Map<string | number, string[]>(
  MERGES.flatMap(({ written, copies, sources }) => [written, ...copies].map((name) => [name, sources] as const)),
);

/** The map that the provider really writes, by the maps that feed it. */
export const MERGED_INTO = new Map(
  MERGES.flatMap(({ written, copies, sources }) => [...sources, ...copies].map((name) => [name, written] as const)),
);
