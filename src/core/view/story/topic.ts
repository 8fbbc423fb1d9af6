/** The pieces of a story, and how a topic with much to say is put into few lines. */

export type Tone = 'danger' | 'warning' | 'good' | 'quiet';

export type TopicKind =
  | 'findings'
  | 'destroyed'
  | 'access'
  | 'changed'
  | 'created'
  | 'follows'
  | 'fix'
  | 'noise'
  | 'state'
  | 'drift'
  | 'outputs'
  | 'guess';

export interface StoryLine {
  kind: TopicKind;
  /** A word or two in front. */
  label: string;
  tone: Tone;
  /** Backticks mark code. It may hold a stranger's text. */
  text: string;
  /** The changes that it tells of. */
  ids: string[];
  /** It is a consequence of the line above, or the fix for one. */
  isNested?: true;
}

export interface Item {
  /** Without its full stop, so that several fit one line. */
  clause: string;
  /** A shorter clause, for a line that it shares. */
  brief?: string;
  /** Further sentences, for a line of its own. */
  more?: string;
  label?: string;
  tone?: Tone;
  ids: string[];
}

export interface Topic extends Pick<StoryLine, 'kind' | 'label' | 'tone'> {
  /** The most important first. */
  items: Item[];
}

const MOST_IN_A_LINE = 3;

/** At most `count` lines. The last one takes all that is left. */
export function linesOf({ items, ...topic }: Topic, count = items.length): StoryLine[] {
  const alone = items.length <= count ? items : items.slice(0, count - 1);
  const rest = items.slice(alone.length);
  const lines = alone.map(({ clause, more, ids, label = topic.label, tone = topic.tone }) => {
    return { ...topic, label, tone, text: `${clause}.${more ? ` ${more}` : ''}`, ids };
  });
  const [first] = rest;
  if (!first) return lines;
  const clauses = rest
    .slice(0, MOST_IN_A_LINE)
    .map(({ clause, brief }, index) => (index > 0 ? lowerFirst(brief ?? clause) : (brief ?? clause)));
  const untold = rest.slice(MOST_IN_A_LINE).reduce((sum, { ids }) => sum + Math.max(1, ids.length), 0);
  const text = `${clauses.join('; ')}${untold > 0 ? `; and ${untold} more` : ''}.`;
  const { label = topic.label, tone = topic.tone } = first;
  return [...lines, { ...topic, label, tone, text, ids: [...new Set(rest.flatMap(({ ids }) => ids))] }];
}

/** Only a plain word: a name keeps its case. */
function lowerFirst(text: string): string {
  return text.replace(/^(?:A|An|The|Outside)\b/, (word) => word.toLowerCase());
}

export function upperFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
