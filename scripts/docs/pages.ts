/** The manual's pages, and the parts of them that are generated. */
import { readdirSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { EXAMPLES } from './examples';
import { TABLES } from './tables';

export const PARTS: Record<string, () => string> = { ...EXAMPLES, ...TABLES };
export const GENERATED = /<!-- generated:([\w-]+) -->.*?<!-- \/generated -->/gs;

export const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `docs/${path}`),
];

export async function regenerated(page: string, text: string): Promise<string> {
  const filled = text.replace(GENERATED, (_, name: string) => {
    const part = PARTS[name];
    if (!part) throw new Error(`${page} asks for the unknown part "${name}".`);
    return `<!-- generated:${name} -->\n\n${part()}\n\n<!-- /generated -->`;
  });
  return format(filled, { ...(await resolveConfig(page)), filepath: page });
}
