/**
 * The `configuration` of plan JSON. It repeats a module for each call, and most of it is never asked for, so modules
 * and bodies are read on first use. A part of the wrong shape reads as missing.
 */
import { oncePer, remember } from '../base/collections';
import { isMap, listAt, member, stringAt, type Value, type ValueMap } from '../base/json/value';
import { blockName } from '../model/address';
import {
  asExpression,
  type Block,
  type Body,
  type BodyItem,
  type Configuration,
  type Expression,
  type Module,
  type ModuleCall,
  type ResourceBlock,
  type Secrecy,
} from '../model/configuration';
import { parseReference, type Reference } from '../model/reference';

export function readConfiguration(json: Value | undefined): Configuration | undefined {
  if (json === undefined) return undefined;
  return {
    root: new JsonModule(member(json, 'root_module')),
    providers: mapOf(member(json, 'provider_config'), (provider) => ({
      name: stringAt(provider, 'name'),
      body: new JsonBody(member(provider, 'expressions')),
    })),
  };
}

/** The root module's variables, from the plan's `variables`. */
export function readVariables(json: Value | undefined): Map<string, Value | undefined> {
  return mapOf(json, (variable) => member(variable, 'value'));
}

class JsonModule implements Module {
  #resources?: Module['resources'];
  #calls?: Module['calls'];
  #outputs?: Module['outputs'];
  #variables?: Module['variables'];

  constructor(private readonly json: Value | undefined) {}

  get resources(): Module['resources'] {
    return (this.#resources ??= new Map(listAt(this.json, 'resources').map(resourceEntry)));
  }

  get calls(): Module['calls'] {
    return (this.#calls ??= mapOf(member(this.json, 'module_calls'), moduleCall));
  }

  get outputs(): Module['outputs'] {
    return (this.#outputs ??= mapOf(member(this.json, 'outputs'), (output) => ({
      ...blockOf(output, output.expression === undefined ? {} : { value: output.expression }),
      ...secrecyOf(output),
    })));
  }

  get variables(): Module['variables'] {
    return (this.#variables ??= mapOf(member(this.json, 'variables'), (variable) => ({
      default: variable.default,
      ...secrecyOf(variable),
    })));
  }
}

function resourceEntry(json: Value): [string, ResourceBlock] {
  const field = (name: string): string => stringAt(json, name) ?? '';
  return [
    blockName({ mode: field('mode'), type: field('type'), name: field('name') }),
    Object.assign(blockOf(json), {
      providerKey: stringAt(json, 'provider_config_key'),
      provisioners: listAt(json, 'provisioners').map((each) => new JsonBody(member(each, 'expressions'))),
    }),
  ];
}

/** Calls of one module share its JSON, and so what is read from it. */
const moduleOf = oncePer((json: ValueMap): Module => new JsonModule(json));

function moduleCall(json: ValueMap): ModuleCall {
  return Object.assign(blockOf(json), {
    source: stringAt(json, 'source'),
    version: stringAt(json, 'version_constraint'),
    module: isMap(json.module) ? moduleOf(json.module) : undefined,
  });
}

function blockOf(json: Value, expressions = member(json, 'expressions')): Block {
  return {
    body: new JsonBody(expressions),
    dependsOn: parseAll(listAt(json, 'depends_on')),
    count: asExpression(itemOf(member(json, 'count_expression'))),
    forEach: asExpression(itemOf(member(json, 'for_each_expression'))),
  };
}

function secrecyOf(json: ValueMap): Secrecy {
  return { sensitive: json.sensitive === true, ephemeral: json.ephemeral === true };
}

class JsonBody implements Body {
  readonly kind = 'body';
  #items?: Map<string, BodyItem | undefined>;

  constructor(private readonly json: Value | undefined) {}

  names(): string[] {
    return isMap(this.json) ? Object.keys(this.json) : [];
  }

  get(name: string): BodyItem | undefined {
    return remember((this.#items ??= new Map()), name, () => itemOf(member(this.json, name)));
  }
}

class JsonExpression implements Expression {
  readonly kind = 'expression';
  readonly constant: Value | undefined;
  #references?: Reference[];

  constructor(private readonly json: ValueMap) {
    this.constant = json.constant_value;
  }

  get references(): Reference[] {
    return (this.#references ??= withoutPrefixes(parseAll(listAt(this.json, 'references'))));
  }
}

function itemOf(json: Value | undefined): BodyItem | undefined {
  if (Array.isArray(json)) return json.map((each) => new JsonBody(each));
  if (!isMap(json)) return undefined;
  // A call of a function on constants has neither a value nor references.
  const isExpression =
    typeof listAt(json, 'references')[0] === 'string' || 'constant_value' in json || !Object.keys(json).length;
  return isExpression ? new JsonExpression(json) : new JsonBody(json);
}

function mapOf<T>(json: Value | undefined, read: (entry: ValueMap) => T): Map<string, T> {
  const entries = new Map<string, T>();
  for (const [name, entry] of Object.entries(isMap(json) ? json : {})) if (isMap(entry)) entries.set(name, read(entry));
  return entries;
}

function parseAll(texts: Value[]): Reference[] {
  return texts.map((text) => parseReference(typeof text === 'string' ? text : ''));
}

/** Terraform follows `a.b[0].id` with `a.b[0]` and `a.b`. A further `a.b` after those is a reference of its own. */
function withoutPrefixes(references: Reference[]): Reference[] {
  return references.filter((reference, index) => {
    const longer = references[index - 1];
    if (!longer || longer.text === reference.text || !longer.text.startsWith(reference.text)) return true;
    if (!'.['.includes(longer.text.charAt(reference.text.length))) return true;
    // The prefixes of `module.m["a"].out` stop at the key.
    const afterOutput = longer.kind === 'module' && !longer.rest.length && references[index - 2]?.rest.length;
    return Boolean(afterOutput && references[index - 2]?.text.startsWith(longer.text));
  });
}
