/**
 * Gives the parsed `public/tables/<name>.json`. The site fetches it, the command reads it, the single file embeds it.
 * It rejects when the table cannot be had, and so does the analysis: fewer facts would mean fewer secrets masked.
 */
export type LoadTable = (name: string) => Promise<unknown>;
