/** Gives the reason if the text could not be copied. */
export async function copy(text: string): Promise<string | undefined> {
  if (!navigator.clipboard) return 'A page that is not served over HTTPS may not copy.';
  return navigator.clipboard.writeText(text).then(
    () => undefined,
    () => 'The browser did not let this page use the clipboard.',
  );
}
