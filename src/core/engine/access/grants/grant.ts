/** Access by roles, in the terms that Google, Azure and Kubernetes share. */
import { isText } from '../../../base/json/placeholder';
import type { Fields, Unread } from '../pools/fields';
import type { Pool } from '../pools/outcome';
import type { Resource, Side } from '../pools/inventory';
import type { Words } from './patterns';

/** Two with one key are the same thing. */
export interface Name {
  key: string;
  label: string;
  unread?: Unread['kind'];
}

export interface Principal extends Name {
  /** The keys of groups that surely hold it. */
  memberOf?: string[];
  /** Anyone can be it. */
  isPublic?: boolean;
  isNew?: boolean;
}

export interface Scope {
  /** A scope covers those whose path starts with its own. */
  path: string[];
  label: string;
  unread?: Unread['kind'];
  /** It may hold scopes whose paths do not show it, and whose level is another. */
  level?: string;
}

export interface Condition extends Name {
  /** It says nothing of what the condition does. */
  title?: string;
}

export interface Assignment {
  principal: Principal;
  scope: Scope;
  role: Name;
  condition?: Condition;
  owner: Resource;
}

export interface Permissions extends Words {
  /** As the role spells it. */
  label: string;
  /** What it is a permission on, where that is not the whole scope. */
  on?: string;
}

/** What one resource puts into a role. A role that has none on either side is known only by its name. */
export interface Definition {
  role: Name;
  permissions: Permissions[];
  owner: Resource;
  /** The role is defined elsewhere, and this only adds to it. */
  isAddition?: boolean;
}

export interface Grants {
  assignments: Record<Side, Assignment[]>;
  definitions: Record<Side, Definition[]>;
}

/** A permission that leads to more than it says. */
export interface Escalation {
  word: string;
  /** Completes "lets PRINCIPAL …". */
  lets: string;
  severity: 'critical' | 'high';
}

/** How one cloud words and judges its grants. */
export interface RoleSystem {
  principalKind: Pool['kind'];
  /** The gravest first. */
  escalations: Escalation[];
  /** Whether they count at this scope. They do at any, if it is missing. */
  escalatesAt?(scope: Scope): boolean;
  /** A word of a permission as part of a sentence: `use storage.objects.get`. */
  deed(word: string, permissions: Permissions): string;
}

export function noGrants(): Grants {
  return { assignments: { before: [], after: [] }, definitions: { before: [], after: [] } };
}

/** Stands for all that a role allows whose permissions are not in the plan. No wildcard of a cloud matches it. */
export function roleWord(key: string): string {
  return `role ${key}`;
}

export function unreadName(fields: Fields, text: string | undefined): Name {
  const { key, label, kind } = fields.unread(text ?? null);
  return { key, label, unread: kind };
}

export function nameOf(fields: Fields, text: string | undefined, key = (known: string) => known): Name {
  return isText(text) ? { key: key(text), label: text } : unreadName(fields, text);
}

/** What a resource that is yet to be created will be called. Nothing that exists now has that name. */
export function futureName(fields: Fields, attribute: string): Name | undefined {
  const referent = fields.referent(attribute);
  if (referent?.change?.action !== 'create') return undefined;
  // Two attributes of one resource may differ, so the name is this reader's alone.
  return { key: fields.unread(fields.get(attribute)).key, label: referent.instance.address };
}

/** An empty expression is no condition. */
export function conditionOf(fields: Fields, expression: string | undefined): Name | undefined {
  return expression === undefined ? undefined : nameOf(fields, expression, (text) => text.trim());
}

/** A permission that cannot be read may be any, and covers none. */
export function unreadPermissions(fields: Fields, value = fields.values): Permissions {
  const { key, label, kind } = fields.unread(value);
  return { pattern: `${kind} ${key}`, label };
}

export function unreadKindOf({ pattern }: Words): Unread['kind'] | undefined {
  return (['unknown', 'hidden'] as const).find((kind) => pattern.startsWith(`${kind} `));
}
