/** Infers the prefixes of a log's lines from the log itself, so that no CI service or wrapper need be known. */
import { formatKey, outerPrefixes, PrefixFormat, tokensOf, type Prefixed, type Token } from './prefix-format';
import { prefixSamples, type PrefixSample } from './prefix-samples';

/** Each line is tried against each format. */
const MAX_FORMATS = 40;
/** A list's bullet or a heading's `#`. Taken for a prefix, it would be cut from the marks of a plan too. */
const ONLY_MARKS = /^[\s+~!#*./<=-]+$/;
/** How a line inside a block begins. */
const INSIDE_BLOCK = /^(?:[-+~!]*\s{4}|\s*[-+~!]+\s)/;

/** Gives the function that takes the prefix off a line. It gives nothing for a line without one. */
export function inferPrefixes(lines: string[]): (line: string) => Prefixed | undefined {
  const formats = new Map<string, PrefixFormat>();
  const add = (tokens: Token[], sample: PrefixSample, gap: number): PrefixFormat | undefined => {
    const key = formatKey(tokens);
    if (!formats.has(key) && formats.size < MAX_FORMATS) formats.set(key, new PrefixFormat(tokens));
    formats.get(key)?.add(tokens, sample, gap);
    return formats.get(key);
  };

  // A value may quote a log. That comes to light as a prefix which adds a block's indentation to a shorter one.
  const samples = prefixSamples(lines).sort((a, b) => a.text.length - b.text.length);
  const beforeBlocks = new Set<PrefixFormat>();
  const hasBareBlocks = samples[0]?.text === '' && samples[0].opensBlocks;
  const isNoPrefix = ({ text }: PrefixSample): boolean =>
    ONLY_MARKS.test(text) ||
    (hasBareBlocks && INSIDE_BLOCK.test(text)) ||
    [...beforeBlocks].some((format) => INSIDE_BLOCK.test(`${format.split(text)?.content ?? ''} `));

  const taken = samples.filter((sample) => {
    if (!sample.text || isNoPrefix(sample)) return false;
    const format = add(tokensOf(sample.text), sample, sample.gap);
    if (format && sample.opensBlocks) beforeBlocks.add(format);
    return true;
  });
  for (const sample of taken) {
    for (const outer of outerPrefixes(tokensOf(sample.text))) if (!formats.has(formatKey(outer))) add(outer, sample, 1);
  }

  const longestFirst = [...formats.values()].sort((a, b) => b.length - a.length);
  return (line) => {
    for (const format of longestFirst) {
      const prefixed = format.split(line);
      if (prefixed) return prefixed;
    }
    return undefined;
  };
}
