/** Mute rules as the page and the reports write them. */
import type { MuteRule } from '../model/review';

export { muteAttributeOf } from '../review/mute-attribute';

/** A rule file with one rule a line, which is shorter than an exported one. */
export function muteRulesText(rules: MuteRule[]): string {
  return `{"mute": [\n${rules.map((rule) => `  ${JSON.stringify(rule)}`).join(',\n')}\n]}`;
}
