/** Takes off what CI services, Terragrunt and Atlantis put around Terraform's output, and sorts the lines by unit. */
import stripAnsi from 'strip-ansi';
import { MAX_LINES, tooManyLines } from '../../base/limits';

// eslint-disable-next-line no-control-regex -- The escape character is what it looks for.
const COLOUR = /\u001b\[[\d;]*m/g;
/** The same where a paste or a console lost or spelled out the escape character. */
const BROKEN_COLOUR = /(?:\^\[|[\ufffd␛←])?\[\d[\d;]{0,20}m/g;
/** Terraform prints a heading and the summary in bold. A value may hold such codes too, but not there. */
const BROKEN_BOLD = /\[1m(?: {2}# \S|Plan:|No changes\.|Error: )/;
/** What `gh run view --log` puts before the time. */
const JOB_AND_STEP = /^([^\s][^\t]{0,200})\t[^\t]{0,300}\t(?=\ufeff?\d{4}-)/;
/** GitHub, Azure DevOps, GitLab and Jenkins. Terragrunt's own time is followed by a level. */
const TIME =
  /\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?!(?<=^.{8})\.\d{3} [A-Z]{4,6} )(?:[.,]\d{1,9})?(?:Z|[-+]\d\d:?\d\d)?\]?/;
/** GitLab adds a stream's number, with `+` where a line goes on. Jenkins puts two spaces after a time without a date. */
const SEPARATOR = /(?: \d\d[OE]\+|(?<=^.{8}) {2}|(?: \d\d[OE])?(?:[ \t]|(?=\r?$)))/;
const CI_PREFIX = new RegExp(`\ufeff?${TIME.source}${SEPARATOR.source}`, 'y');
/** Buildkite's time, inside an escape sequence of its own. */
// eslint-disable-next-line no-control-regex -- As above.
const BUILDKITE_TIME = /^\u001b_bk;t=\d+\u0007/;
const GITLAB_SECTION = /^section_(?:start|end):\d+:[^\r]{0,200}\r/;
/** The setup-terraform wrapper repeats all output in such lines. */
const RUNNER_COMMAND = /^(?:::(?:debug|set-output)\b|##\[debug\]|\[command\]|\[Pipeline\] )/;

const TERRAGRUNT =
  /^\d\d:\d\d:\d\d\.\d{3} ([A-Z]{4,6}) {1,4}(?:\[([^\]]{1,500})\] )?(?:(?:terraform|tofu)[\w.-]{0,20}:(?: |(?=\r?$)))?/;
const TERRAGRUNT_FIELDS =
  /^time=\d\S{1,40} level=(\w+) (?:prefix=\[?([^\s\]]{1,500})\]? {1,2})?(?:(?:binary|tf-path)=\S{1,200} )?msg=/;
/** Older Terragrunt's module prefix, and a parallel branch of Jenkins. */
const BRACKETED_UNIT = /^\[([\w./\\:@-]{1,500})\](?: |(?=\r?$))/;
/** A step of Google Cloud Build, and a service of Docker Compose. */
const BUILD_STEP = /^(?:Step #\d+ - "([^"]{1,200})":|(Step #\d+):|([\w.-]{1,200}[-_]\d+) +\|)(?: |(?=\r?$))/;
const LOG_LEVEL = /^(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)$/i;

const ATLANTIS_PROJECT =
  /^(?:Ran (?:Plan|Apply) for |#{1,4} \d+\. )(?:project: `([^`]+)` )?dir: `([^`]+)` workspace: `([^`]+)`/;
const ATLANTIS_FAILURE = /^\*\*Plan (?:Error|Failed)\*\*/;
/** A wrapper's word of failure, in Terraform's form. */
const FAILURE = '│ Error: The run failed';

/** The lines of each unit, by its name. Those of no unit are under the empty name. */
export function channelsOf(coloured: string): Map<string, string[]> {
  const text = withoutColours(coloured);
  const channels = new Map<string, string[]>();
  const isQuoted = /^\s*>/.test(text);
  const hasTabs = text.includes('\t');
  const hasEscapes = text.includes('\u001b');
  let project = '';
  forEachLine(text, (raw) => {
    const step = hasTabs ? JOB_AND_STEP.exec(raw) : null;
    let line = step ? raw.slice(step[0].length) : raw;
    if (hasEscapes) line = stripAnsi(line.replace(BUILDKITE_TIME, ''));
    CI_PREFIX.lastIndex = 0;
    const prefixLength = line[0] !== ' ' && CI_PREFIX.test(line) ? CI_PREFIX.lastIndex : 0;
    const continues = prefixLength > 0 && line[prefixLength - 1] === '+';
    line = line.slice(prefixLength);
    if (isQuoted) line = line.replace(/^> ?/, '');

    let unit: string | undefined;
    // Most lines of a plan are indented, and no wrapper's are.
    if (line !== '' && !line.startsWith(' ')) {
      if (RUNNER_COMMAND.test(line)) return;
      project = atlantisProjectIn(line) ?? project;
      [unit, line] = splitUnit(ATLANTIS_FAILURE.test(line) ? FAILURE : line.replace(GITLAB_SECTION, ''));
    }
    const name = unit || project || step?.[1] || '';
    const lines = channels.get(name) ?? [];
    if (!lines.length) channels.set(name, lines);
    lines.push(continues ? (lines.pop() ?? '') + line : line);
  });
  return channels;
}

/** Colours go in one pass. Other escapes go line by line, since one that is left open could swallow lines. */
function withoutColours(coloured: string): string {
  const text = coloured.replace(COLOUR, '');
  return text.includes('[0m') && BROKEN_BOLD.test(text) ? text.replace(BROKEN_COLOUR, '') : text;
}

function forEachLine(text: string, take: (line: string) => void): void {
  const lineEnd = text.includes('\n') ? '\n' : '\r';
  for (let start = 0, count = 0; start <= text.length;) {
    if (++count > MAX_LINES) throw tooManyLines();
    const found = text.indexOf(lineEnd, start);
    const end = found < 0 ? text.length : found;
    take(text.slice(start, end));
    start = end + 1;
  }
}

function atlantisProjectIn(line: string): string | undefined {
  const [, project, folder, workspace] = ATLANTIS_PROJECT.exec(line) ?? [];
  return project ?? (folder && (workspace === 'default' ? folder : `${folder} (${workspace})`));
}

function splitUnit(line: string): [unit: string | undefined, content: string] {
  const [prefix, level = '', unit] = TERRAGRUNT.exec(line) ?? TERRAGRUNT_FIELDS.exec(line) ?? [];
  if (prefix) return [unit, level.toUpperCase() === 'ERROR' ? FAILURE : line.slice(prefix.length)];
  const [step, ...names] = BUILD_STEP.exec(line) ?? [];
  if (step) return [names.find(Boolean), line.slice(step.length)];
  const [bracketed = '', name] = BRACKETED_UNIT.exec(line) ?? [];
  return [name && !LOG_LEVEL.test(name) ? name : undefined, line.slice(bracketed.length)];
}
