const IN_BACKTICKS = /`([^`]+)`/;
/** An address, or a name with an underscore, unless it is part of an ARN, a path or a URL. */
const NAME = /(?<![\w/:.-])((?:(?:module|data|local|var)\.|[a-z][a-z\d]*_)\w[\w-]*(?:\.[\w-]+|\["[^"]*"\]|\[\d+\])*)/;

/** A sentence in parts, to set what is code apart from the words around it. */
export function proseParts(sentence: string): { text: string; isCode: boolean }[] {
  const split = (text: string, code: RegExp): ReturnType<typeof proseParts> =>
    text.split(code).map((part, index) => ({ text: part, isCode: index % 2 === 1 }));
  return split(sentence, IN_BACKTICKS).flatMap((part) => (part.isCode ? part : split(part.text, NAME)));
}
