/** Deflate's preset dictionary for links of format 1. */
export const LINK_DICTIONARY = '{"format":1,"notices":[],"identities":[],"findings":[],"sources":[{"kind":"plan"';
