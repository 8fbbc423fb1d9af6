/** The address of a hosted copy of the app, if the text is a whole one. */
export function parseBaseUrl(text: string): URL | undefined {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}
