/** Where a link stops working. Slack advises 4,000 characters for a message, and Safari opens about 80,000. */
export const CHAT_LIMIT = 4000;
export const BROWSER_LIMIT = 80_000;

/** Nothing for a link that works anywhere. */
export function linkLengthProblem(link: string): { tooLongFor: 'chat' | 'browser'; message: string } | undefined {
  if (link.length <= CHAT_LIMIT) return undefined;
  const tooLongFor = link.length > BROWSER_LIMIT ? 'browser' : 'chat';
  const risk = tooLongFor === 'chat' ? 'too long for chat, which may cut it off' : 'too long for some browsers to open';
  return { tooLongFor, message: `This link has ${link.length} characters: ${risk}. Share the HTML file instead.` };
}
