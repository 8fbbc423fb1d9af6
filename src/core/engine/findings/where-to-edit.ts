/** A finding's advice names the line to edit, which is never inside a downloaded module. */
import { describeCall } from '../../config/module';
import { planIndex } from '../../config/plan-index';
import type { Fix } from '../../model/cause';
import type { Finding } from '../../model/finding';
import { locationOf, locationText } from '../../model/location';
import type { JudgedUnit } from '../judge/unit';

/** Their advice is about another block than that of the finding's address. */
const SAY_SO_THEMSELVES = new Set(['permission-race', 'deprecated-argument', 'index-shift']);

export function withWhereToEdit(findings: Finding[], units: JudgedUnit[]): Finding[] {
  const inputs = new Map(units.map(({ input }) => [input.unit, input]));
  return findings.map((finding) => {
    const input = inputs.get(finding.unit);
    const index = input?.configuration && !SAY_SO_THEMSELVES.has(finding.id) ? planIndex(input) : undefined;
    const change = index?.changeAt(finding.address);
    if (!index || !change) return finding;
    const { fix } = finding;
    const downloaded = index.moduleAt(change.module).config.downloadedBy;
    if (downloaded) {
      const text = `It is in a downloaded module, so edit the call of ${describeCall(downloaded)}.`;
      const outside = withoutLifecycle(fix);
      return { ...finding, fix: { ...outside, text: `${text} ${outside.text}` } };
    }
    const range = index.blockOf(change)?.range;
    return range
      ? { ...finding, fix: { ...fix, text: `Its block is at ${locationText(locationOf(range))}. ${fix.text}` } }
      : finding;
  });
}

/** A caller cannot give a module's resource a `lifecycle` block. The last sentence introduces that block. */
function withoutLifecycle(fix: Fix): Fix {
  return fix.code?.startsWith('lifecycle') ? { text: fix.text.replace(/ [^.]*:$/, '') } : fix;
}
