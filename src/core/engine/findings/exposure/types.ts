import { isText } from '../../../base/json/placeholder';
import { member, type Value } from '../../../base/json/value';
import type { Resource } from '../../access/resource';
import type { JudgedUnit } from '../../judge/unit';

/** One way in which anyone can reach something. */
export type Exposure =
  | { kind: 'action'; action: string; resource: string }
  /** `does` completes "The resource …", and is Plansift's own wording; `detail` may come from the input. */
  | { kind: 'setting'; does: string; detail?: string; mild?: true };

export interface Exposer {
  /** What `openSettings` cannot tell from the names alone. */
  read?(values: Value): Exposure[];
  /**
   * Where several resource types describe one object: what the object is, and the attributes that name it. An exposure
   * that any of them already had is not new.
   */
  object?: [kind: string, ...attributes: string[]];
}

export type Exposers = Record<string, Exposer>;

/** What a provider knows of the ways in which resources become public. */
export interface ExposureKnowledge {
  exposerOf(type: string): Exposer | undefined;
  /** What the policies that a change widens let everyone do. Asked of any resource, since a policy is known by its shape. */
  inPolicies?(resource: Resource): PolicyExposures | undefined;
  actionInWords?(action: string, unit: JudgedUnit): string;
}

export interface PolicyExposures {
  /** Missing where the input does not show the old policies, so that nobody can say what is new. */
  before: Exposure[] | undefined;
  after: Exposure[];
  sensitive: boolean;
  /** They turn to another object, so nothing that the resource exposed before counts. */
  turns: boolean;
  /** A sentence on what the new policies were guessed from, where the plan does not hold them. */
  guess?: string;
}

export function setting(isOpen: boolean, does: string, detail?: string): Exposure[] {
  return isOpen ? [{ kind: 'setting', does, detail }] : [];
}

/** The strings in these attributes, each of which may hold one or a list. */
export function textsIn(values: Value, ...attributes: string[]): string[] {
  return attributes.flatMap((attribute) => [member(values, attribute)].flat().filter(isText)).filter(Boolean);
}
