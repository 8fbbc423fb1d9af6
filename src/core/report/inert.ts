/** Keeps a stranger's text from steering a terminal, a CI runner, or the direction in which a line is read. */

const CONTROLS = String.raw`\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069`;
/** The runners of GitHub and Azure obey `##[…]` and `##vso[…]` anywhere in a log, and `::` at the start of a line. */
const RUNNER_COMMAND = String.raw`#(?=#(?:vso)?\[)`;
const ACTIVE_IN_LINES = new RegExp(
  String.raw`[\0-\x08\n-\x1f${CONTROLS}]|${RUNNER_COMMAND}|:(?=:)(?<=^\s{0,80}:)`,
  'g',
);
const ACTIVE_IN_JSON = new RegExp(`[${CONTROLS}]|${RUNNER_COMMAND}`, 'g');

function escaped(character: string): string {
  return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line. A line break is spelled out too, so that no text can forge a line of the report. */
export function inertLine(text: string): string {
  return text.replace(ACTIVE_IN_LINES, escaped);
}

export function inertLines(text: string): string {
  return text.split('\n').map(inertLine).join('\n');
}

/** It parses to the same value. `JSON.stringify` alone leaves the C1 and direction controls as they are. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replace(ACTIVE_IN_JSON, escaped);
}
