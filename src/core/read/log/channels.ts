/** Takes off what CI services, Terragrunt and Atlantis put around Terraform's output, and sorts the lines by unit. */
import stripAnsi from 'strip-ansi';
import { MAX_LINES, tooManyLines } from '../../limits';

/**
 * In order: the job and step of `gh run view --log`; the time of GitHub, Azure DevOps or GitLab, with GitLab's stream
 * number and its `+` for a continued line; and the two times of Jenkins.
 */
const CI_PREFIX =
  /^(?:([^\s][^\t]{0,200})\t[^\t]{0,300}\t)?\ufeff?(?:\d{4}-\d\d-\d\dT[\d:.]{8,20}Z(?: \d\d[OE](\+)|(?: \d\d[OE])?(?: |(?=\r?$)))|\[\d{4}-\d\d-\d\dT[\d:.]{8,20}Z\] ?|\d\d:\d\d:\d\d(?: {1,2}|(?=\r?$)))/;
const GITLAB_SECTION = /^section_(?:start|end):\d+:[^\r]{0,200}\r/;
/** The setup-terraform wrapper repeats all output in such lines. */
const RUNNER_COMMAND = /^(?:::(?:debug|set-output)\b|##\[debug\]|\[command\]|\[Pipeline\] )/;

const TERRAGRUNT =
  /^\d\d:\d\d:\d\d\.\d{3} ([A-Z]{4,6}) {1,4}(?:\[([^\]]{1,500})\] )?(?:(?:terraform|tofu)[\w.-]{0,20}:(?: |(?=\r?$)))?/;
const TERRAGRUNT_FIELDS =
  /^time=\S{1,40} level=(\w+) (?:prefix=\[?([^\s\]]{1,500})\]? {1,2})?(?:(?:binary|tf-path)=\S{1,200} )?msg=/;
/** Older Terragrunt's module prefix, and a parallel branch of Jenkins. */
const BRACKETED_UNIT = /^\[([\w./\\:@-]{1,500})\](?: |(?=\r?$))/;
const LOG_LEVEL = /^(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)$/i;

const ATLANTIS_PROJECT =
  /^(?:Ran (?:Plan|Apply) for |#{1,4} \d+\. )(?:project: `([^`]+)` )?dir: `([^`]+)` workspace: `([^`]+)`/;
const ATLANTIS_FAILURE = /^\*\*Plan (?:Error|Failed)\*\*/;
const FAILURE = 'Error: The unit failed';

/** The lines of each unit, by its name. Those of no unit are under the empty name. */
export function channelsOf(text: string): Map<string, string[]> {
  const channels = new Map<string, string[]>();
  const isQuoted = /^\s*>/.test(text);
  let project = '';
  for (const raw of linesOf(text)) {
    let line = raw.includes('\u001b') ? stripAnsi(raw) : raw;
    const [prefix = '', job = '', continues] = CI_PREFIX.exec(line) ?? [];
    line = line.slice(prefix.length).replace(GITLAB_SECTION, '');
    if (isQuoted) line = line.replace(/^> ?/, '');
    if (RUNNER_COMMAND.test(line)) continue;
    project = atlantisProjectIn(line) ?? project;
    const { unit, content } = splitUnit(ATLANTIS_FAILURE.test(line) ? FAILURE : line);

    const name = unit || project || job;
    const lines = channels.get(name) ?? [];
    if (!lines.length) channels.set(name, lines);
    lines.push(continues ? (lines.pop() ?? '') + content : content);
  }
  return channels;
}

function linesOf(text: string): string[] {
  const lines = text.split(text.includes('\n') ? '\n' : '\r', MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw tooManyLines();
  return lines;
}

function atlantisProjectIn(line: string): string | undefined {
  const [, project, folder, workspace] = ATLANTIS_PROJECT.exec(line) ?? [];
  return project ?? (folder && (workspace === 'default' ? folder : `${folder} (${workspace})`));
}

function splitUnit(line: string): { unit?: string; content: string } {
  const [prefix, level = '', unit] = TERRAGRUNT.exec(line) ?? TERRAGRUNT_FIELDS.exec(line) ?? [];
  if (prefix) {
    const content = line.slice(prefix.length);
    return { unit, content: level.toUpperCase() === 'ERROR' ? FAILURE : content };
  }
  const [bracketed, name = ''] = BRACKETED_UNIT.exec(line) ?? [];
  if (!bracketed) return { content: line };
  return { unit: LOG_LEVEL.test(name) ? undefined : name, content: line.slice(bracketed.length) };
}
