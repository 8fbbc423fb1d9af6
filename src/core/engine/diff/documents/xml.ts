import { parseXml, XmlComment, XmlElement, XmlText, type XmlNode } from '@rgrove/parse-xml';
import { MAX_DEPTH } from '../../../base/json/embedded';
import { MAX_DOCUMENT_LENGTH, type Format } from './format';

/** A browser shows the white space between these elements. */
const HTML = /<(html|body|div|span|p|pre|a|b|i|script|svg|table|h[1-6])[\s>]/i;

/** One element a line. White space goes only where an element holds other elements and no text. */
export const xml: Format = {
  language: 'xml',
  read(text) {
    if (!/^\s*<[?!a-z]/i.test(text) || text.length > MAX_DOCUMENT_LENGTH) return undefined;
    if (HTML.test(text) || /<!DOCTYPE|xml:space/i.test(text)) return undefined;
    const source = text.trim();
    try {
      const options = { includeOffsets: true, preserveComments: true, preserveXmlDeclaration: true };
      const lines: string[] = [];
      for (const node of parseXml(source, options).children) write(node, source, 0, lines);
      return { value: `${lines.join('\n')}\n` };
    } catch {
      return undefined;
    }
  },
};

function write(node: XmlNode, source: string, depth: number, lines: string[]): void {
  if (depth > MAX_DEPTH) throw new RangeError('nested too deeply');
  const indent = '  '.repeat(depth);
  const parts = node instanceof XmlElement && holdsOnlyElements(node, source) ? node.children : [];
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) {
    lines.push(indent + source.slice(node.start, node.end).replaceAll('\r\n', '\n'));
    return;
  }
  lines.push(indent + source.slice(node.start, first.start));
  for (const part of parts) if (!(part instanceof XmlText)) write(part, source, depth + 1, lines);
  lines.push(indent + source.slice(last.end, node.end));
}

function holdsOnlyElements({ children }: XmlElement, source: string): boolean {
  const isLayout = (child: XmlNode): boolean => /^[ \t\r\n]*$/.test(source.slice(child.start, child.end));
  return (
    children.some((child) => child instanceof XmlElement || child instanceof XmlComment) &&
    children.every((child) => !(child instanceof XmlText) || isLayout(child))
  );
}
