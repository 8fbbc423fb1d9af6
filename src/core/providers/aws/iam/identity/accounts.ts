/** Which account an IAM resource is in. A name is unique only there. */
import { append, oncePer, remember } from '../../../../base/collections';
import { valueAt, type Value } from '../../../../base/json/value';
import { isChange, planIndex, type Entry, type PlanIndex } from '../../../../config/plan-index';
import { textOf, type Resource } from '../../../../engine/access/resource';
import { blockName } from '../../../../model/address';
import {
  asExpression,
  bodiesOf,
  itemsIn,
  referencesIn,
  type Body,
  type BodyItem,
} from '../../../../model/configuration';
import type { Input, Instance } from '../../../../model/input';

/** The provider's arguments that choose an account. */
const CREDENTIALS = /^(assume_role|profile$|access_key$|allowed_account_ids$|shared_c)/;

export function accountIn(arn: string): string | undefined {
  return /^arn:[^:]+:iam::(\d{12}):/.exec(arn)?.[1];
}

export function accountOf(values: Value | undefined, attribute: string): string | undefined {
  return accountIn(textOf(values, attribute) ?? '');
}

/** A customer's policy can be attached only in its own account. */
function accountShownBy(values: Value): string | undefined {
  return accountOf(values, 'arn') ?? accountOf(values, 'policy_arn');
}

export const accountsIn = oncePer((input: Input) => new Accounts(planIndex(input)));

class Accounts {
  readonly #credentials = new Map<Body, string>();
  /** The accounts that resources show, by their provider's credentials and by their module instance. */
  readonly #shown = new Map<string, string[]>();
  readonly #isSingle: boolean;

  constructor(readonly index: PlanIndex) {
    const entries = index.ofTypes((type) => type.startsWith('aws_iam_') || type === 'aws_caller_identity');
    const accounts = entries.map(accountOfEntry);
    const providers = [...(index.input.configuration?.providers.values() ?? [])];
    const hasOneProvider =
      providers.filter(({ name }) => name === 'aws').length < 2 && !providers.some(({ body }) => isRepeated(body));
    this.#isSingle = hasOneProvider && new Set(accounts.filter(Boolean)).size < 2;
    for (const [at, entry] of this.#isSingle ? [] : entries.entries()) {
      const [account, place] = [accounts[at], this.#credentialsOf(entry) ?? entry.module];
      if (account && !this.#shown.get(place)?.includes(account)) append(this.#shown, place, account);
    }
  }

  /**
   * An account's id, or else the name of the provider block, which may or may not be in the same account as another.
   * Nothing where the input has only one account, or cannot tell.
   */
  of({ instance, before, after }: Resource): string | undefined {
    if (this.#isSingle) return undefined;
    const own = accountShownBy(before) ?? accountShownBy(after);
    const credentials = this.#credentialsOf(instance);
    if (own || credentials === undefined) return own ?? this.#nearModule(instance.module);
    const [account, second] = this.#shown.get(credentials) ?? [];
    return account && !second ? account : credentials;
  }

  /** Without a configuration, a module instance is taken to be in the one account that it, or its caller, shows. */
  #nearModule(module: string): string | undefined {
    const [account, second] = this.#shown.get(module) ?? [];
    if (account || module === '') return second ? undefined : account;
    return this.#nearModule(module.slice(0, Math.max(module.lastIndexOf('.module.'), 0)));
  }

  /** Equal for provider blocks that are surely in one account, such as those that differ only in their region. */
  #credentialsOf(instance: Instance): string | undefined {
    const body = this.index.providerOf(instance);
    if (!body) return undefined;
    const name = this.index.instancesOf(instance).module.config.resource(blockName(instance))?.providerKey ?? '';
    if (isRepeated(body)) return `${name} in ${instance.module || JSON.stringify(instance.index ?? '')}`;
    return remember(this.#credentials, body, () => {
      const roleArn = this.#valueOf(bodiesOf(body.get('assume_role')).at(-1)?.get('role_arn'));
      const [allowed, second] = [this.#valueOf(body.get('allowed_account_ids'))].flat();
      const account = accountIn(String(roleArn)) ?? (second === undefined && /^\d{12}$/.exec(String(allowed))?.[0]);
      const twin = [...this.#credentials].find(([other]) => haveEqualCredentials(body, other));
      return account || (twin?.[1] ?? name);
    });
  }

  /** A constant, or the value of the one root variable that it refers to. */
  #valueOf(item: BodyItem | undefined): Value | undefined {
    const { constant, references = [] } = asExpression(item) ?? {};
    const [reference, second] = references;
    if (reference?.kind !== 'var' || second) return constant;
    return valueAt(this.index.input.variables?.get(reference.name), reference.rest);
  }
}

function accountOfEntry(entry: Entry): string | undefined {
  const values = isChange(entry) ? (entry.before ?? entry.after) : entry.values;
  return entry.type === 'aws_caller_identity' ? textOf(values, 'account_id') : accountShownBy(values);
}

/** OpenTofu's `for_each` on a provider block can give each instance an account of its own. */
function isRepeated(body: Body): boolean {
  return itemsIn(body).some(
    ([name, item]) => CREDENTIALS.test(name) && referencesIn(item).some(({ text }) => text.startsWith('each.')),
  );
}

function haveEqualCredentials(a: Body, b: Body): boolean {
  const [these, those] = [a, b].map((body) =>
    itemsIn(body).flatMap(([name, item]) => (CREDENTIALS.test(name) ? constantsIn(name, item) : [])),
  ) as [(string | undefined)[], (string | undefined)[]];
  return !these.includes(undefined) && these.sort().join() === those.sort().join();
}

/** Undefined stands for an expression that is no constant. */
function constantsIn(name: string, item: BodyItem): (string | undefined)[] {
  const expression = asExpression(item);
  if (expression) return [expression.constant === undefined ? undefined : JSON.stringify([name, expression.constant])];
  return bodiesOf(item).flatMap((body) => itemsIn(body).flatMap(([inner, each]) => constantsIn(inner, each)));
}
