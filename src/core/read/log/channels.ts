/** Sorts the lines of a log by the unit that wrote them, without their prefixes. */
import { remember } from '../../base/collections';
import { plainLines, withoutGutter } from './markup';
import { inferPrefixes } from './prefixes';

export interface Channel {
  /** A unit, a project, a job or a step. Empty for the lines that name none. */
  name: string;
  /** A step of a job may print the plan of another step again, which a unit does not. */
  isStep: boolean;
  lines: string[];
}

/** A CI runner's lines for itself. The debugging ones repeat all output. */
const RUNNERS_OWN = /^(?:::(?:debug|set-output)\b|##\[debug\]|\[Pipeline\] )/;
/** The heading of a project in a comment, as Markdown or as it is rendered. */
const PROJECT_HEADING =
  /^(?:Ran (?:Plan|Apply) for |(?:#{1,4} )?\d+\. )(?:project: `?([^`]{1,200}?)`? )?dir: `?([^`]{1,500}?)`? workspace: `?([^`\s]+)/;
/** A wrapper's own error names its unit, but lacks the prefix of Terraform's lines. */
const UNIT_OF_ERROR = /^[^[]{0,60}\b(?:ERROR|level=error) +(?:prefix=)?\[([^\]]{1,500})\]/;

export function channelsOf(text: string): Channel[] {
  const lines = plainLines(text);
  const split = inferPrefixes(lines);
  const channels = new Map<string, Channel & { step?: string }>();
  let project = '';
  for (const line of lines) {
    const prefixed = split(line);
    const content = prefixed?.content ?? line;
    let unit = prefixed?.name;
    // Most lines of a plan are indented, and no wrapper's are.
    if (content !== '' && content[0] !== ' ') {
      if (RUNNERS_OWN.test(content)) continue;
      project = projectIn(content) ?? project;
      unit = UNIT_OF_ERROR.exec(content)?.[1] ?? unit;
    }
    const name = unit || project;
    const step = prefixed?.step;
    const channel = remember(channels, name, () => ({ name, isStep: name === step, lines: [] }));
    // From here on, a step that the prefix names reads like one that the log announces.
    if (step && step !== channel.step) channel.lines.push(`$ ${(channel.step = step)}`);
    channel.lines.push(prefixed?.continues ? (channel.lines.pop() ?? '') + content : content);
  }
  return Array.from(channels.values(), ({ name, isStep, lines }) => ({ name, isStep, lines: withoutGutter(lines) }));
}

function projectIn(line: string): string | undefined {
  const [, project, folder, workspace] = PROJECT_HEADING.exec(line) ?? [];
  return project ?? (folder && (workspace === 'default' ? folder : `${folder} (${workspace})`));
}
