/** `*` is any run of characters and `?` is any one. Case counts. */
export function matchesWildcard(pattern: string, text: string): boolean {
  return matchesSymbols(pattern, text, '*', '?');
}

/** Goes back only to the latest star, which is enough, so the work is at most the product of the lengths. */
export function matchesSymbols<T>(pattern: ArrayLike<T>, text: ArrayLike<T>, star: T, single: T): boolean {
  let inPattern = 0;
  let inText = 0;
  let afterStar = -1;
  let starEnd = 0;
  while (inText < text.length) {
    const symbol = pattern[inPattern];
    if (symbol === star) {
      afterStar = ++inPattern;
      starEnd = inText;
      if (afterStar === pattern.length) return true;
    } else if (symbol === single || symbol === text[inText]) {
      inPattern++;
      inText++;
    } else if (afterStar >= 0) {
      inPattern = afterStar;
      inText = ++starEnd;
    } else return false;
  }
  while (pattern[inPattern] === star) inPattern++;
  return inPattern === pattern.length;
}
