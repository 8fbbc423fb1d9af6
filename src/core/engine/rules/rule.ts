import type { Value } from '../../base/json/value';
import type { Language } from '../../model/diff-tree';
import type { Input, InputChange, StateResource } from '../../model/input';
import type { Attribute, RuleText } from '../../model/review';
import type { Tracer } from '../causes/types';
import type { Slot } from '../diff/slot';
import type { Mirror } from './mirrors/mirror';

export type NoiseVerdict = 'noise' | 'likely-noise';

/** The change that is being judged. */
export interface Subject {
  change: InputChange;
  input: Input;
  tracer: Tracer;
  /** What the resource's provider knows. Empty for a provider that Plansift has no folder for. */
  provider: NoiseKnowledge;
  /** Both sides were read from the provider, as in drift or two states. Otherwise the new side is only planned. */
  observed: boolean;
}

/** The names that one object goes by. */
export interface Names {
  /** What fields call such an object: `project`, `key`. */
  kind: string;
  names: (Value | undefined)[];
}

/** What the general rules ask a provider about its own resources. Each answers nothing when in doubt. */
export interface NoiseKnowledge {
  /** Whether this read-only value moves with time, with use or with every write. */
  changesByItself?(slot: Slot, change: InputChange): NoiseVerdict | undefined;
  /** Whether the service ignores the order of this list, which the schema does not make a set. */
  ignoresOrder?(slot: Slot, change: InputChange): NoiseVerdict | undefined;
  /** The value that the provider reads where nothing was set. */
  defaultOf?(slot: Slot, change: InputChange): Value | undefined;
  /** The arguments and blocks that are true, on or not 0 by default, on at least one of its resource types. */
  nonZeroDefaults?: ReadonlySet<string>;
  /** Whether this is what the service makes of leaving the argument or block out. */
  isServiceDefault?(value: Value, slot: Slot, change: InputChange): boolean;
  /** Whether a state upgrade wrote this value, which the plan clears. */
  isUpgradePlaceholder?(slot: Slot, change: InputChange): boolean;
  /** The arguments of this type that a refresh does not read back, besides write-only ones. */
  unreadArguments?(type: string): string[] | undefined;
  /** Whether the service ignores the letter case of this name. */
  ignoresCase?(slot: Slot, change: InputChange): boolean;
  /** For a resource that only gives another object one more name. */
  namesOf?(resource: StateResource): Names | undefined;
  /** Whether this argument never reaches the resource. */
  hasNoEffect?(slot: Slot, change: InputChange): NoiseVerdict | undefined;
  /** Whether the service adds, drops or trims this part of a document that it stores. */
  rewritesDocument?(slot: Slot, change: InputChange): boolean;
  /** Whether the service sorts this list of a document that it stores. */
  sortsInDocument?(slot: Slot, change: InputChange): boolean;
  /** Whether this value, which the configuration does not set, turns unknown because something really changes. */
  unknownMeansChange?(slot: Slot, change: InputChange): boolean;
  /** Whether an update that sends these attributes does something even if none of them matters. */
  actsOnUpdate?(change: InputChange, sent: Attribute[]): boolean;
  /** Whether reading this data source runs something, where its name misleads. */
  readRunsSomething?(type: string): boolean | undefined;
  /** How an attribute repeats what other resources declare, where the two differ in shape. */
  mirrorAt?(change: InputChange, attribute: string): Mirror | undefined;
  /** Elsewhere a DNS name without the final dot may be relative to the zone. */
  absoluteDnsNames?: true;
}

/** Each hook answers nothing when in doubt, and the difference is then real. */
export interface Rule extends RuleText {
  id: string;
  /** The whole difference at this place. */
  covers?(slot: Slot, subject: Subject): NoiseVerdict | undefined;
  /** The order of this list's members. */
  ignoresOrder?(slot: Slot, subject: Subject): NoiseVerdict | undefined;
  /** Two strings whose parsed content is equal. */
  ignoresLayout?(slot: Slot, subject: Subject, language: Language): NoiseVerdict | undefined;
  /** The least verdict of the change as a whole. */
  judgesAction?(subject: Subject, attributes: Attribute[]): NoiseVerdict | undefined;
}
