/** Resolves each attachment, inline policy and membership to the role, user or group (the grantee) that it is for. */
import { append, flatMapped, oncePer } from '../../../../base/collections';
import { isText, omittedCount, UNKNOWN } from '../../../../base/json/placeholder';
import { member } from '../../../../base/json/value';
import {
  driftPeriod,
  isCreatedOrRead,
  isMarked,
  resourceOf,
  textOf,
  type Period,
  type Resource,
  type Side,
} from '../../../../engine/access/resource';
import type { JudgedUnit } from '../../../../engine/judge/unit';
import { accountsIn } from './accounts';
import {
  ATTACHMENT_TYPES,
  IDENTITY_KINDS,
  namesSeveralIdentities,
  ROLE_ARGUMENTS,
  type AttachmentType,
  type IdentityKind,
} from './attachment-types';
import { indexPolicies, type ManagedPolicies } from './documents';
import { referredTo } from './references';
import { altersAccess, isIam, plannedIamPeriod } from './resources';

export interface Attachment {
  resource: Resource;
  type: AttachmentType;
  identities: IdentityIndex;
  /** Whether it names this identity on each side. */
  before: boolean;
  after: boolean;
}

export interface Grantee {
  kind: IdentityKind;
  /** Its resource's or data source's address; else `role/NAME`; else that of the resource whose target is not shown. */
  address: string;
  name?: string;
  /** Set only where the input spans accounts. */
  account?: string;
  /** Its resource, or else a data source that reads it. */
  resource?: Resource;
  attachments: Attachment[];
  identities: IdentityIndex;
}

const KIND_BY_TYPE = new Map(IDENTITY_KINDS.map((kind) => [`aws_iam_${kind}`, kind]));

export class IdentityIndex {
  readonly grantees: Grantee[] = [];
  readonly policies: ManagedPolicies;
  /** Changes whose identity the input does not tell. */
  readonly unresolved: Attachment[] = [];
  readonly #byAddress = new Map<string, Resource>();
  readonly #byResource = new Map<Resource, Grantee>();
  readonly #byName = new Map<string, Grantee[]>();

  constructor(
    readonly unit: JudgedUnit,
    readonly period: Period,
  ) {
    this.policies = indexPolicies(period.resources);
    const current = period.resources.filter(({ instance }) => instance.deposed === undefined);
    for (const resource of current) this.#byAddress.set(resource.instance.address, resource);
    for (const mode of ['managed', 'data']) {
      for (const resource of current) if (resource.instance.mode === mode) this.#declare(resource);
    }
    for (const resource of period.resources) {
      if (resource.instance.mode !== 'managed') continue;
      for (const type of ATTACHMENT_TYPES.get(resource.instance.type) ?? []) this.#attach(resource, type);
    }
  }

  /** The IAM resources that an attribute's expression refers to; `exact` where it can come from no others. */
  referredTo(from: Resource, attribute: string): { resources: Resource[]; arns: string[]; exact: boolean } {
    const { addresses, arns, exact } = referredTo(from, attribute);
    const resources = addresses.flatMap((address) => this.#byAddress.get(address) ?? []);
    return { resources, arns, exact: exact && resources.length === addresses.length };
  }

  /** The identities that a resource's attribute names. `complete` unless some of them cannot be told. */
  named(from: Resource, side: Side, kind: IdentityKind, attribute: string): { grantees: Grantee[]; complete: boolean } {
    const value = member(from[side], attribute) ?? nameInId(from, side, attribute);
    const names = (Array.isArray(value) ? value : [value]).filter((name) => omittedCount(name) === undefined);
    const found = names.filter(isText).map((name) => this.#withName(from, side, kind, attribute, name));
    const unknown = names.filter((name) => name === UNKNOWN).length;
    const known = found.filter((grantee) => grantee !== undefined);
    if (unknown === 0) return { grantees: known, complete: known.length === names.length };
    const traced = this.behindUnknown(from, kind, attribute).filter((grantee) => !known.includes(grantee));
    // The plan drops the constants beside a reference, so a list that is unknown as a whole may name others too.
    if (value === UNKNOWN && attribute === `${kind}s`) return { grantees: traced, complete: false };
    const fits = traced.length === unknown;
    return { grantees: fits ? [...known, ...traced] : known, complete: fits && known.length === found.length };
  }

  /** The identities that an unknown name or ARN can stand for. Only one that has yet to be made or read has those. */
  behindUnknown(from: Resource, kind: IdentityKind, attribute: string): Grantee[] {
    const pending = this.referredTo(from, attribute).resources.filter(isCreatedOrRead);
    return this.#granteesOf(pending).filter((grantee) => grantee.kind === kind);
  }

  #granteesOf(resources: Resource[]): Grantee[] {
    return [...new Set(resources.flatMap((each) => this.#byResource.get(each) ?? []))];
  }

  /** IAM ignores the case of names. Several identities share one where the configuration spans accounts. */
  withName(kind: IdentityKind, name: string): Grantee[] {
    return this.#byName.get(nameKey(kind, name)) ?? [];
  }

  #declare(resource: Resource): void {
    const { type, mode, address } = resource.instance;
    const kind = KIND_BY_TYPE.get(type);
    if (!kind) return;
    const attribute = mode === 'data' && kind !== 'role' ? `${kind}_name` : 'name';
    const names = flatMapped([resource.after, resource.before], (values) => textOf(values, attribute) ?? []);
    const account = accountsIn(this.unit.input).of(resource);
    const namesakes = mode === 'data' && names[0] !== undefined ? this.withName(kind, names[0]) : [];
    const read = namesakes.find((each) => mayBeIn(each, account));
    const grantee = read ?? this.#add({ kind, address, name: names[0], account, resource }, names);
    this.#byResource.set(resource, grantee);
    if (kind !== 'role' || mode === 'data') return;
    const sides = { before: resource.before !== null, after: resource.after !== null };
    for (const argument of ROLE_ARGUMENTS)
      grantee.attachments.push({ resource, type: argument, identities: this, ...sides });
  }

  #add(facts: Omit<Grantee, 'attachments' | 'identities'>, names: string[]): Grantee {
    const grantee = { attachments: [], identities: this, ...facts };
    this.grantees.push(grantee);
    for (const name of new Set(names)) {
      append(this.#byName, nameKey(facts.kind, name), grantee);
      if (facts.resource) append(this.#byName, nameKey(facts.kind, name, facts.resource.instance.module), grantee);
    }
    return grantee;
  }

  #attach(resource: Resource, type: AttachmentType): void {
    // Most attachments of a large plan do not change, and name one identity that has no namesake.
    const name = resource.change ? undefined : textOf(resource.before, type.grantee);
    const namesakes = name === undefined ? [] : this.withName(type.kind, name);
    const only = namesakes.length === 1 ? namesakes[0] : undefined;
    if (only && resource.after !== null && mayBeIn(only, accountsIn(this.unit.input).of(resource))) {
      only.attachments.push({ resource, type, identities: this, before: true, after: true });
      return;
    }
    const attachments = new Map<Grantee, Attachment>();
    let unnamed: Grantee | undefined;
    for (const side of ['before', 'after'] as const) {
      if (resource[side] === null) continue;
      const { grantees, complete } = this.named(resource, side, type.kind, type.grantee);
      const absentList = namesSeveralIdentities(type) && member(resource[side], type.grantee) == null;
      if (!complete && !absentList) {
        grantees.push((unnamed ??= this.#add({ kind: type.kind, address: resource.instance.address }, [])));
      }
      for (const grantee of grantees) {
        const attachment = attachments.get(grantee) ?? {
          resource,
          type,
          identities: this,
          before: false,
          after: false,
        };
        attachment[side] = true;
        attachments.set(grantee, attachment);
      }
    }
    for (const [grantee, attachment] of attachments) grantee.attachments.push(attachment);
    if (unnamed && resource.change) this.unresolved.push(...unnamed.attachments);
  }

  #withName(from: Resource, side: Side, kind: IdentityKind, attribute: string, name: string): Grantee | undefined {
    const account = accountsIn(this.unit.input).of(from);
    const isReferredTo = (grantee: Grantee): boolean =>
      this.#granteesOf(this.referredTo(from, attribute).resources).includes(grantee);
    // A reference ties the two where only the names of their providers differ.
    const mayBeMeant = (grantee: Grantee): boolean =>
      mayBeIn(grantee, account) || (!areIds(grantee.account, account) && isReferredTo(grantee));
    const all = this.withName(kind, name);
    // A module that is instantiated for many accounts repeats its names, so its own are looked up and not searched for.
    const own = all.length > 1 ? this.#byName.get(nameKey(kind, name, from.instance.module)) : undefined;
    const candidates = (own?.some(mayBeMeant) ? own : all).filter(mayBeMeant);
    if (candidates.length === 0) return this.#addByName(from, attribute, { kind, name, account });
    const narrowings = [
      ({ resource }: Grantee) => textOf(resource?.[side], 'name')?.toLowerCase() === name.toLowerCase(),
      isReferredTo,
      (grantee: Grantee) => grantee.account === account,
    ];
    const left = narrowings.reduce((some, fits) => {
      const fewer = some.length > 1 ? some.filter(fits) : some;
      return fewer.length > 0 ? fewer : some;
    }, candidates);
    return left.length === 1 ? left[0] : undefined;
  }

  /** For an identity that is managed elsewhere. A namesake that comes later also carries its account. */
  #addByName(from: Resource, attribute: string, facts: Pick<Grantee, 'kind' | 'account'> & { name: string }): Grantee {
    const { kind, name, account = 'another account' } = facts;
    const suffix = this.withName(kind, name).some(({ resource }) => !resource) ? ` (${account})` : '';
    const address = isMarked(from, attribute) ? from.instance.address : `${kind}/${name}${suffix}`;
    return this.#add({ ...facts, address }, [name]);
  }
}

/** An identity that is only named must be in the very same account, or a grant would pass for one that it has. */
function mayBeIn(grantee: Grantee, account: string | undefined): boolean {
  const isOpen = grantee.resource !== undefined && (grantee.account === undefined || account === undefined);
  return isOpen || grantee.account === account;
}

function areIds(...accounts: (string | undefined)[]): boolean {
  return accounts.every((account) => /^\d{12}$/.test(account ?? ''));
}

function nameKey(kind: IdentityKind, name: string, module?: string): string {
  return `${kind} ${name.toLowerCase()}\n${module}`;
}

/** Plan text hides an unchanged `role`, but prints the id: `ROLE:POLICY`, `ROLE/ARN` or `ROLE-` and 26 characters. */
function nameInId(resource: Resource, side: Side, attribute: string): string | undefined {
  if (resource[side] === null || !resource.instance.type.startsWith(`aws_iam_${attribute}_policy`)) return undefined;
  return /^([\w+=,.@-]+?)(?::|\/arn:|-\d{18}[\da-f]{8}$)/.exec(textOf(resource.before, 'id') ?? '')?.[1];
}

/** What applying does. Identities, findings and the migration share it. */
export const identitiesIn = oncePer((unit: JudgedUnit) => new IdentityIndex(unit, plannedIamPeriod(unit)));

/** What happened outside Terraform. Nothing where no drift bears on access. */
export const driftedIdentitiesIn = oncePer((unit: JudgedUnit): IdentityIndex | undefined => {
  const isAltered = unit.input.drift.some((source) => isIam(source.type) && altersAccess(resourceOf(unit, source)));
  return isAltered ? new IdentityIndex(unit, driftPeriod(unit, isIam, identitiesIn(unit).period)) : undefined;
});
