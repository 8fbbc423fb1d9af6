import { fromJson, toPlan } from '../values/json';
import { ANY, STRING, unknown, type Unknown } from '../values/value';
import { COLLECTION_FUNCTIONS } from './collections';
import { CONVERSION_FUNCTIONS } from './conversions';
import { nullable, reading, rest, type HclFunction } from './define';
import { ENCODING_FUNCTIONS } from './encodings';
import { FORMAT_FUNCTIONS } from './format';
import { NETWORK_FUNCTIONS } from './network';
import { NUMBER_FUNCTIONS } from './numbers';
import { REGEX_FUNCTIONS } from './regex';
import { SET_FUNCTIONS } from './sets';
import { STRING_FUNCTIONS } from './strings';
import { TIME_FUNCTIONS } from './time';
import { YAML_FUNCTIONS } from './yaml';

export const FUNCTIONS: ReadonlyMap<string, HclFunction> = new Map(
  [
    COLLECTION_FUNCTIONS,
    CONVERSION_FUNCTIONS,
    ENCODING_FUNCTIONS,
    FORMAT_FUNCTIONS,
    NETWORK_FUNCTIONS,
    NUMBER_FUNCTIONS,
    REGEX_FUNCTIONS,
    SET_FUNCTIONS,
    STRING_FUNCTIONS,
    TIME_FUNCTIONS,
    YAML_FUNCTIONS,
  ].flatMap((functions) => Object.entries(functions)),
);

export function functionNamed(name: string): HclFunction | undefined {
  if (!name.startsWith('provider::')) return FUNCTIONS.get(name);
  return reading([rest(nullable)], (args, environment) => {
    const result = environment.providerFunction?.(name, args.map(toPlan));
    return result === undefined ? obstacleOf(name) : fromJson(result);
  });
}

/** The result of a function that is not in the list. */
export function obstacleOf(name: string): Unknown {
  if (/^(timestamp|uuid|bcrypt)$/.test(name)) return unknown(`${name}() gives a new value on every apply`, STRING);
  if (/^(abspath|pathexpand)$/.test(name)) return unknown(`${name}() depends on the machine that applies`, STRING);
  if (/^(template)?file/.test(name)) return unknown(`${name}() reads a file that the saved plan does not hold`, ANY);
  return unknown(
    name.startsWith('provider::') ? `only the provider can run ${name}()` : `Plansift does not compute ${name}()`,
  );
}
