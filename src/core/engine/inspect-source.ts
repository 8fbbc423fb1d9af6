/** The source behind a change. It is clear text, so it is shown on request and never saved, linked or exported. */
import { planIndex } from '../config/plan-index';
import { blockName } from '../model/address';
import type { SourceRange, Step } from '../model/source';
import type { Analysis } from './analysis';

export interface Excerpt {
  name: string;
  file: string;
  line: number;
  isOwn: boolean;
  lines: string[];
  linesLeftOut: number;
}

export interface ChangeSource {
  block: Excerpt;
  /** The expressions that each computed value came through, nearest first. An output's `attribute` is empty. */
  computed: { attribute: string; steps: Excerpt[] }[];
  /** For a block in a module: the nearest call of it in the user's own code. */
  call?: Excerpt;
}

const MAX_LINES = 400;

export function sourceOfChange({ units }: Analysis, changeId: string): ChangeSource | undefined {
  for (const { input, changes } of units) {
    const [change] = [...changes].find(([, { id }]) => id === changeId) ?? [];
    const index = planIndex(input);
    const range = change && index.blockOf(change)?.range;
    if (!change || !range) continue;
    const computed = [...(change.computed?.attributes ?? [])].map(([attribute, value]) => {
      const steps = value.steps();
      const shown = [range, ...steps.map((step) => step.range)];
      const outermost = steps.filter((step) => !shown.some((other) => encloses(other, step.range)));
      return { attribute, steps: outermost.filter((step) => step.range !== range).map(excerptOf) };
    });
    const { config } = index.moduleAt(change.module);
    const { call, prefix } = config.downloadedBy ?? config;
    return {
      block: excerptOf({ name: change.mode === 'output' ? `output.${change.name}` : blockName(change), range }),
      computed: computed.filter(({ steps }) => steps.length > 0),
      call: call?.range && excerptOf({ name: prefix.slice(0, -1), range: call.range }),
    };
  }
  return undefined;
}

function encloses(outer: SourceRange, { file, start, end }: SourceRange): boolean {
  return outer.file === file && outer.start <= start && end <= outer.end && end - start < outer.end - outer.start;
}

/** Only the range itself: in `.tf.json`, the rest of its lines may hold the backend's configuration. */
function excerptOf({ name, range: { file, start, end, line } }: Step): Excerpt {
  const before = file.text.slice(file.text.lastIndexOf('\n', start) + 1, start);
  const indent = /^[ \t]*/.exec(before)?.[0] ?? '';
  const lines = (indent + file.text.slice(start, end)).split(/\r?\n/);
  return {
    name,
    file: file.path,
    line,
    isOwn: file.isOwn,
    lines: lines.slice(0, MAX_LINES).map((text) => (text.startsWith(indent) ? text.slice(indent.length) : text)),
    linesLeftOut: Math.max(0, lines.length - MAX_LINES),
  };
}
