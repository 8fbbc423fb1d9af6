/** `crypto.randomUUID` would need a secure context, which a plain HTTP host is not. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
}
