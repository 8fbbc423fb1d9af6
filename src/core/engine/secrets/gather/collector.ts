/** Decides which strings of a secret value are worth looking for elsewhere. */
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { isPlaceholder, readable } from '../../../base/json/placeholder';
import { fingerprint, isMap, type Value, type ValueMap } from '../../../base/json/value';
import { decodeBase64 } from '../find/base64';
import { BACKSLASHES, unescape } from '../find/escapes';
import { credentialsIn, Finder } from '../find/finder';
import { triggersIn } from '../find/prefilter';
import {
  isCommonplace,
  isLocator,
  isStandIn,
  looksGenerated,
  looksRandom,
  mayBeRandom,
  MIN_COPY_LENGTH,
} from '../value-forms';
import { hiddenParts } from '../masks';
import { isCredential, isDescriptive, isLabelled, suspicionOf } from '../names';
import { labelsOf, textOf } from './members';

/** A text of more lines is a script or a settings file, most of whose lines also stand in harmless ones. */
const MAX_LINES_OF_ONE_SECRET = 12;
const MAX_PASSWORD_LENGTH = 256;
const SETTING_LINE = /^(?:- |export )?["']?([\w./-]{1,100})["']?[ \t]{0,80}(?::(?:\s+|$)|=(?!=|$)\s*)/;

export class SecretCollector {
  readonly finder = new Finder();
  private readonly opened = new Set<string>();

  /** `isPublicWord`: whether the word is in plain sight anyway, as part of an address. */
  constructor(private readonly isPublicWord: (word: string) => boolean) {}

  /** A value that is secret as a whole. */
  keep(value: Value | undefined): void {
    if (Array.isArray(value)) for (const item of value) this.keep(item);
    else if (isMap(value)) this.keepMembers(value);
    else this.keepText(textOf(value));
  }

  /** One piece of a larger secret. Most pieces of a secret map or document are ordinary: its regions, hosts and ARNs. */
  keepPart(value: Value | undefined, name = ''): void {
    if (Array.isArray(value)) for (const item of value) this.keepPart(item, name);
    else if (isMap(value)) this.keepMembers(value);
    else {
      const text = textOf(value);
      if (text.length < MIN_COPY_LENGTH) return;
      if (isCredential(suspicionOf(name), text) || !isOrdinaryPart(text, name)) this.keepText(text);
      else this.keepCredentialsIn(text);
    }
  }

  keepCredentialsIn(text: string, triggers = triggersIn(text)): void {
    if (triggers) for (const part of hiddenParts({ text, spans: credentialsIn(text, triggers) })) this.keepText(part);
  }

  private keepMembers(map: ValueMap): void {
    for (const key of Object.keys(map)) {
      if (mayBeRandom(key) && !isLocator(key) && !isPlaceholder(key)) this.keepText(key);
      this.keepPart(map[key], isLabelled(key) ? (labelsOf(map)[0]?.[1] ?? key) : key);
    }
  }

  private keepText(clear: string): void {
    const text = clear.trim();
    if (clear.length < MIN_COPY_LENGTH || this.opened.has(text)) return;
    this.opened.add(text);
    if (isCommonplace(text) || (/^[a-z_-]+$/i.test(text) && this.isPublicWord(text.toLowerCase()))) return;
    const document = parseEmbeddedJson(text)?.value;
    if (document !== undefined && isStockDocument(document)) return;
    this.finder.add(text.length < MIN_COPY_LENGTH ? clear : text);
    this.keepCredentialsIn(text);
    if (document !== undefined) this.keepDocument(document);
    else if (text.includes('\n')) this.keepLines(text);
    else if (/[^\w+/.$-]/.test(text)) this.keepLine(text, false);
    if (document === undefined) this.keepGeneratedRuns(text);
    const decoded = decodeBase64(text);
    if (typeof decoded === 'string') this.keepText(decoded);
  }

  /** However a copy escapes the symbols of a password, the letters and digits between them stay as they are. */
  private keepGeneratedRuns(text: string): void {
    if (text.length > MAX_PASSWORD_LENGTH || /\s/.test(text)) return;
    for (const run of text.split(/[^\w+/.=-]/)) if (looksGenerated(run, MIN_COPY_LENGTH)) this.finder.add(run);
  }

  /** Services hand JSON back without its white space, and providers sort its keys. */
  private keepDocument(document: Value): void {
    for (const text of [JSON.stringify(document), fingerprint(document)]) this.finder.add(readable(text));
    this.keepPart(document);
  }

  private keepLines(text: string): void {
    const lines = text.split('\n');
    const isOneSecret = lines.length <= MAX_LINES_OF_ONE_SECRET && !/^(?:#!|#cloud-config|<)/.test(text);
    for (const line of lines) this.keepLine(line.trim(), isOneSecret);
  }

  /** YAML, INI and env files are read line by line, which also copes with templates that no parser would take. */
  private keepLine(line: string, withPhrases: boolean): void {
    if (line.length < MIN_COPY_LENGTH || line.startsWith('-----')) return;
    const setting = SETTING_LINE.exec(line);
    const value = unquoted(setting ? line.slice(setting[0].length) : line.replace(/^- /, ''));
    if (setting || withPhrases || !/\s/.test(value)) this.keepPart(value, setting?.[1]);
    if (setting && looksRandom(setting[1] as string)) this.keepPart(line);
    if (setting && isDescriptive(setting[1] as string)) return;
    for (const word of line.split(/[\s"'=,;<>(){}[\]]+/)) {
      if (isLocator(word)) continue;
      for (const piece of word.split(/[:@?&\\]/)) if (looksRandom(piece)) this.keepPart(piece);
    }
  }
}

function isOrdinaryPart(text: string, name: string): boolean {
  if (isLocator(text) || isStandIn(text) || /^[A-Z]+(?:_[A-Z]+)+$|^[a-z][a-z\d-]+:[A-Z][A-Za-z*]+$/.test(text))
    return true;
  return isDescriptive(name) && !mayBeRandom(text) && !/[\n@?]/.test(text);
}

/** Such as the trust policy that every Lambda function's role has. */
function isStockDocument(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' && (!value || isCommonplace(value));
  return !Object.keys(value).some(looksRandom) && Object.values(value).every(isStockDocument);
}

function unquoted(value: string): string {
  const [, double, single] = /^(?:"(.*)"|'(.*)'),?(?:\s+#[^"']*)?$/.exec(value) ?? [];
  if (single !== undefined) return single.replaceAll("''", "'");
  return double === undefined ? (value.split(' #')[0] as string) : unescape(double, BACKSLASHES);
}
