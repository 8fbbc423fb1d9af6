/** Takes the secrets out of a diff tree. Nodes keep their places, so a Trail leads to the same node before and after. */
import {
  isPolicy,
  mapChildren,
  type BranchNode,
  type DiffNode,
  type DocumentNode,
  type SecretNode,
  type SwapNode,
  type ValueNode,
} from '../../../model/diff-tree';
import {
  hiddenParts,
  isWhollyHidden,
  MASK,
  maskPair,
  maskText,
  wholly,
  type TextWithSecrets,
  type Side,
} from '../masks';
import { CREDENTIAL_WORD } from '../name-words';
import { isCredential, placeOfItem, suspicionOfMember, UNNAMED, type NamedPlace } from '../names';
import type { KeysOf } from './fields';
import { labelsOf, secretInPlaceOf, textOf, textsOf } from './nodes';
import type { Secrets } from '../types';

/** The fields of a node that hold the input's text, and those that hold none. A field in neither list is a type error. */
type TextField = 'key' | 'value' | 'before' | 'after' | 'content' | 'children';
type OwnField =
  | 'kind'
  | 'status'
  | 'from'
  | 'to'
  | 'verdict'
  | 'rule'
  | 'muted'
  | 'secret'
  | 'forcesReplacement'
  | 'masked'
  | 'count'
  | 'language'
  | 'encoding'
  | 'predicted';
type None<Fields extends never> = Fields;
export type UnhandledNodeField = None<Exclude<KeysOf<DiffNode>, TextField | OwnField>>;

const SIDE_OF = { same: 'same', changed: 'same', removed: 'before', added: 'after' } as const;

/** Past this many cuts in a document, checking each against the raw text costs more than the raw view is worth. */
const MAX_CHECKED_CUTS = 100;
const MIN_PIECE = 4;

export class TreeRedactor {
  /** What was masked so far. A document checks that its raw strings no longer show what its content has masked. */
  private readonly cuts: { text: string; side: Side }[] = [];
  /** Secrets in the raw strings of the surrounding documents, which parsing may have taken apart. */
  private splitSecrets: string[] = [];
  private readonly safeKeys = new Map<string, string>();

  constructor(private readonly secrets: Secrets) {}

  /** `side` is set below a swap, whose halves exist on one side only, whatever their status. */
  redact(node: DiffNode, place: NamedPlace, side?: Side): DiffNode {
    if (node.secret) return this.conceal(node);
    switch (node.kind) {
      case 'value':
        return this.redactValue(node, place, side ?? SIDE_OF[node.status]);
      case 'swap':
        return this.redactSwap(node, place);
      case 'document':
        return this.redactDocument(node, place, side);
      case 'map':
        return this.redactMap(node, place, side);
      case 'list':
        return mapChildren(node, (child, index) => {
          const previous = index > 0 ? textsOf(node.children[index - 1] as DiffNode)[0] : undefined;
          return this.redact(child, placeOfItem(place, previous), side);
        });
      default:
        return node;
    }
  }

  /** A map's key as it may be shown. A name that merely contains a secret word is an attribute's, and stays. */
  safeKey(key: string): string {
    let safe = this.safeKeys.get(key);
    if (safe === undefined) {
      safe = this.secrets.scrub(key);
      if (safe !== MASK.same && /^[a-z]+(?:_[a-z]+)+$/.test(key)) safe = key;
      this.safeKeys.set(key, safe);
    }
    return safe;
  }

  /** The empty cut is found in every text, which makes a surrounding document mask its raw strings whole. */
  private conceal(node: DiffNode): SecretNode {
    this.cuts.push({ text: '', side: 'same' });
    return secretInPlaceOf(node);
  }

  private mark(text: string, { suspicion }: NamedPlace): TextWithSecrets {
    if (isCredential(suspicion, text)) return wholly(text);
    const spans = this.secrets.spansIn(text);
    const isPiece =
      spans.length === 0 && text.length >= MIN_PIECE && this.splitSecrets.some((secret) => secret.includes(text));
    return isPiece ? wholly(text) : { text, spans };
  }

  private note(marked: TextWithSecrets, side: Side): void {
    for (const text of hiddenParts(marked)) this.cuts.push({ text, side });
  }

  private redactValue(node: ValueNode, place: NamedPlace, side: Side): DiffNode {
    const text = textOf(node);
    if (text.length < MIN_PIECE && !place.suspicion) return node;
    const marked = this.mark(text, place);
    if (marked.spans.length === 0) return node;
    this.note(marked, side);
    if (isWhollyHidden(marked)) return secretInPlaceOf(node);
    return { ...node, value: maskText(marked, () => MASK[side]), masked: true };
  }

  private redactSwap(node: SwapNode, place: NamedPlace): DiffNode {
    const { before, after } = node;
    if (before.kind !== 'value' || after.kind !== 'value' || before.secret || after.secret) {
      return mapChildren(node, (half, index) => this.redact(half, place, index === 0 ? 'before' : 'after'));
    }
    const marked = { before: this.mark(textOf(before), place), after: this.mark(textOf(after), place) };
    if (marked.before.spans.length + marked.after.spans.length === 0) return node;
    this.note(marked.before, 'before');
    this.note(marked.after, 'after');
    if (isWhollyHidden(marked.before) && isWhollyHidden(marked.after)) return secretInPlaceOf(node);
    const texts = maskPair(marked.before, marked.after);
    const masked = (half: ValueNode, side: 'before' | 'after'): ValueNode =>
      marked[side].spans.length > 0 ? { ...half, value: texts[side], masked: true } : half;
    return { ...node, before: masked(before, 'before'), after: masked(after, 'after') };
  }

  private redactMap(node: BranchNode, place: NamedPlace, side: Side | undefined): DiffNode {
    let masks: Map<string, number> | undefined;
    return mapChildren(node, (child) => {
      const { key } = child;
      if (key === undefined) return this.redact(child, UNNAMED, side);
      const redacted = this.redact(
        child,
        { name: key, suspicion: suspicionOfMember(place, key, node, labelsOf) },
        side,
      );
      if (this.safeKey(key) === key) return redacted;
      const keySide = side ?? SIDE_OF[child.status];
      const marked = { text: key, spans: this.secrets.spansIn(key) };
      this.note(marked, keySide);
      const masked = maskText(marked, () => MASK[keySide]);
      const count = ((masks ??= new Map<string, number>()).get(masked) ?? 0) + 1;
      masks.set(masked, count);
      return { ...redacted, key: count > 1 ? `${masked} ${count}` : masked };
    });
  }

  private redactDocument(node: DocumentNode, place: NamedPlace, side: Side | undefined): DiffNode {
    let before = this.mark(node.before ?? '', place);
    let after = node.after === node.before ? before : this.mark(node.after ?? '', place);
    // Any secret inside base64 hides the whole run, which says nothing of the rest of its content.
    const isSecret = (marked: TextWithSecrets): boolean =>
      node.encoding ? isCredential(place.suspicion, marked.text) : isWhollyHidden(marked);
    if (isSecret(before) || isSecret(after)) return this.conceal(node);

    const isClean = before.spans.length + after.spans.length === 0;
    if (isClean && rawStringsTellAll(node)) return node;

    // A valid policy has no settings' names in it, and draws nothing but what its strings hold, unless it is a new prediction.
    const isDrawnFromStrings = isPolicy(node) && (!node.predicted || node.verdict === 'likely-noise');
    if (isDrawnFromStrings && before.spans.length + after.spans.length === 0) return node;

    const firstCut = this.cuts.length;
    const content = this.redactContent(node, [...hiddenParts(before), ...hiddenParts(after)], side);
    if (content === node.content && isClean) return node;
    if (
      node.encoding ||
      !this.coversCuts(before, 'before', node, firstCut) ||
      !this.coversCuts(after, 'after', node, firstCut)
    ) {
      [before, after] = [wholly(before.text), wholly(after.text)];
    }
    const alone = side ?? SIDE_OF[node.status];
    const isPair = node.before !== undefined && node.after !== undefined;
    const texts = isPair
      ? maskPair(before, after)
      : { before: maskText(before, () => MASK[alone]), after: maskText(after, () => MASK[alone]) };
    const redacted: DocumentNode = { ...node, content, masked: true };
    if (node.before !== undefined) redacted.before = texts.before;
    if (node.after !== undefined) redacted.after = texts.after;
    return redacted;
  }

  private redactContent(node: DocumentNode, rawSecrets: string[], side: Side | undefined): DiffNode {
    const outer = this.splitSecrets;
    const split = node.encoding ? [] : rawSecrets.filter((secret) => /[\s"',[\]{}]/.test(secret));
    if (split.length > MAX_CHECKED_CUTS) return this.conceal(node.content);
    this.splitSecrets = split.length > 0 ? outer.concat(split) : outer;
    const content = this.redact(node.content, UNNAMED, side);
    this.splitSecrets = outer;
    return content;
  }

  /** Whether masking the raw string removes each cut of its content. A cut that it spells otherwise could stay behind. */
  private coversCuts(raw: TextWithSecrets, side: 'before' | 'after', node: DocumentNode, firstCut: number): boolean {
    if (node[side] === undefined) return true;
    if (this.cuts.length - firstCut > MAX_CHECKED_CUTS) return false;
    const masked = maskText(raw, () => '\0');
    return this.cuts
      .slice(firstCut)
      .every(
        (cut) =>
          (cut.side !== side && cut.side !== 'same') || (raw.text.includes(cut.text) && !masked.includes(cut.text)),
      );
  }
}

/** Whether searching its raw strings is enough. A credential's name may be tied to its value only by the structure. */
function rawStringsTellAll({ language, predicted, before = '', after = '' }: DocumentNode): boolean {
  if (predicted || !(before || after)) return false;
  return language === 'policy' || (language === 'json' && !CREDENTIAL_WORD.test(before + after));
}
