/** Multi-line strings. */
import type { Language } from '../../model/diff-tree';
import { line, type Line } from './line';
import type { DrawContext } from './context';
import { spellLine } from './spell';
import { YAML_SYNTAX } from './syntax';

/** The editor highlights a heredoc by its name. */
export function heredocName(text: string, language: Language = 'text'): string {
  if (language !== 'text') return language === 'policy' ? 'JSON' : language.toUpperCase();
  if (text.startsWith('#!')) return 'SHELL';
  if (/^(?:#cloud-config|---)/.test(text)) return 'YAML';
  if (/^\s*[{[]\s*["{]/.test(text)) return 'JSON';
  return /^\s*<[?\w]/.test(text) ? 'XML' : 'TEXT';
}

export function drawText(text: string, context: DrawContext): Line[] {
  const { depth, lead, tail } = context;
  const ended = text.endsWith('\n');
  const parts = text === '' ? [] : (ended ? text.slice(0, -1) : text).split('\n');
  const body = parts.map((part) => line(depth + 1, spellLine(part), 'quoted'));
  if (context.syntax === YAML_SYNTAX && !tail) return [line(depth, lead + (ended ? '|' : '|-')), ...body];
  const name = context.heredoc ?? heredocName(text);
  const remark = context.expectsNewline && !ended ? ' # no newline at the end' : '';
  return [line(depth, `${lead}<<${name}`), ...body, line(depth, name + tail + remark)];
}
