import { format } from 'prettier';
import { PROVIDERS } from '../src/core/providers';

const INTRODUCTION = `# Noise rules

<!-- Written by \`npm run docs:rules\` from the rules in src/core. -->

A difference is real unless one of these rules covers it. Each value is judged alone, and a change takes the highest
verdict among its values, so noise never hides a real change beside it. A create, a delete and a replacement are real
whatever their values.

| verdict | meaning |
| --- | --- |
| \`real\` | Something differs, or may differ. |
| \`state-only\` | A move, import or forget, and nothing else. |
| \`likely-noise\` | No effect, if the rule's assumption holds. The input cannot prove it. |
| \`muted\` | Covered by one of [your own rules](mute-rules.md). |
| \`noise\` | The input shows that nothing behaves differently. |

Where Plansift has [no schema](schemas.md) for a provider, it knows no sets and no read-only attributes there, and fewer
rules apply. \`--schema\` supplies one. A document that does not parse is compared as text. So is YAML over 1 MiB or with
aliases that multiply it, and XML or gzip over 4 MiB.
`;

/** Code spans, tags and asterisks in a rule's words are plain text. */
const literal = (text: string): string => text.replace(/[*<_]/g, '\\$&');

export function rulesPage(): Promise<string> {
  const sections = PROVIDERS.rules.map(
    ({ id, title, explanation, assumption, fix }) =>
      `## ${title}\n\n\`${id}\`: ${literal(explanation)}\n\n- **Assumption:** ${literal(assumption)}\n- **Fix:** ${literal(fix)}\n`,
  );
  return format([INTRODUCTION, ...sections].join('\n'), { parser: 'markdown' });
}
