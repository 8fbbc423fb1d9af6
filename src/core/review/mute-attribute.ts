/** The `attribute` of a mute rule, in which `env[name=BUILD_ID].value` names a list's member by its key. */
import { equalValues, type Path } from '../base/json/value';
import { childrenOf, type DiffNode } from '../model/diff-tree';
import { differencesOf } from '../model/verdict';
import { compileGlob } from './glob';
import { namesOf, steadyValuesOf, stepsTo, type Step } from './member-names';

const SELECTOR = /\[([\w-]+)=([^\]]*)\]/g;
const SELECTORS = /(?:\[[\w-]+=[^\]]*\])+/g;
/** Each member that fits a selector doubles the ways to spell a path. */
const MOST_SPELLINGS = 64;

/** The attribute for a new rule on the difference at `path`. */
export function muteAttributeOf(tree: DiffNode, path: Path): string {
  const found = differencesOf(tree).filter((each) => equalValues(each.path, path));
  const difference = found.find(({ verdict }) => verdict === 'real') ?? found[0];
  return difference ? namedPathText(stepsTo(tree, difference.trail)) : path.join('.');
}

function namedPathText(steps: Step[]): string {
  return steps.map((step, index) => selectorOf(step) || `${index > 0 ? '.' : ''}${step.name}`).join('');
}

/** The fewest names that fit no other member. */
export function selectorOf({ list, node }: Step): string {
  if (!list) return '';
  let others = childrenOf(list).filter((member) => member !== node);
  let selector = '';
  for (const { key, value } of namesOf(list, node)) {
    if (/[*\]\n]/.test(String(value)) || !/^[\w-]+$/.test(key)) continue;
    const alike = others.filter((other) => steadyValuesOf(other).some((its) => its.key === key && its.value === value));
    if (selector === '' || alike.length < others.length) selector += `[${key}=${String(value)}]`;
    others = alike;
  }
  return selector;
}

/** The keys by which a rule names members. */
export function selectorKeysOf(attribute: string): string[] {
  return [...attribute.matchAll(SELECTOR)].map(([, key]) => key as string);
}

/** Whether the attribute covers a path, which is given with its members where the rule names some. */
export function compileAttribute(attribute: string): (path: Path, steps: () => Step[]) => boolean {
  const literal = compileGlob(attribute);
  const selectors: ((member: DiffNode) => boolean)[] = [];
  // Each selector becomes one step, under a name that no position has.
  const marked = attribute.replace(SELECTORS, (text, at: number) => {
    const mark = markOf(selectors.push(compileSelector(text)) - 1);
    return at === 0 ? mark : `.${mark}`;
  });
  const named = compileGlob(marked);

  return (path, steps) => {
    if (coversPrefix(literal, path)) return true;
    if (selectors.length === 0) return false;
    let spellings = [path];
    steps().forEach(({ list, node }, at) => {
      const marks = selectors.flatMap((fits, index) => (list && fits(node) ? [markOf(index)] : []));
      const more = marks.flatMap((mark) => spellings.map((spelling) => spelling.with(at, mark)));
      spellings = [...more, ...spellings].slice(0, MOST_SPELLINGS);
    });
    return spellings.some((spelling) => coversPrefix(named, spelling));
  };
}

function markOf(index: number): string {
  return `\0${index}\0`;
}

function compileSelector(text: string): (member: DiffNode) => boolean {
  const tests = [...text.matchAll(SELECTOR)].map(([, key, glob]) => ({ key, fits: compileGlob(glob as string) }));
  return (member) =>
    tests.every(({ key, fits }) => steadyValuesOf(member).some((its) => its.key === key && fits(String(its.value))));
}

/** Step by step, since the label `app.kubernetes.io/name` is not below the label `app`. */
function coversPrefix(glob: (text: string) => boolean, path: Path): boolean {
  return glob(path.join('.')) || (path.length > 1 && coversPrefix(glob, path.slice(0, -1)));
}
