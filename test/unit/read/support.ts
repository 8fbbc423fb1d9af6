import { withUnknowns } from '../../../src/core/base/json/mask';
import { exactDigits, isWithheld, OMITTED_KEY, omittedCount, readable } from '../../../src/core/base/json/placeholder';
import { readFiles } from '../../../src/core/read';
import { decodeText } from '../../../src/core/base/decode';
import { corpusFile, textFile } from '../../support/fixtures';

export const corpusText = (path) => decodeText(corpusFile(path).bytes);

export function inputsOf(...files) {
  const reading = readFiles(files.map((file) => (typeof file === 'string' ? textFile(file) : file)));
  if (reading.kind !== 'inputs') throw new Error(`expected plans or states, got ${reading.kind}`);
  return reading.inputs;
}

export function inputOf(...files) {
  const inputs = inputsOf(...files);
  if (inputs.length !== 1) throw new Error(`expected one input, got ${inputs.length}`);
  return inputs[0];
}

export const noticeIds = (input) => input.notices.map(({ id }) => id);

export const actionsOf = (changes) => changes.map(({ address, actions }) => `${actions.join('+')} ${address}`);

/** Plain data with each placeholder put into words. */
export const inWords = (value) => JSON.parse(readable(JSON.stringify(value)));

export const afterOf = (change) => withUnknowns(change.after, change.afterUnknown);

const isBlank = (value) => value == null || value === '' || (typeof value === 'object' && !Object.keys(value).length);

/** Whether a value of plan text says nothing that the same value in plan JSON contradicts. */
export function agrees(text, json) {
  if (text === json || isWithheld(text) || (isBlank(text) && isBlank(json))) return true;
  if (Array.isArray(text)) return Array.isArray(json) && listAgrees(text, json);
  if (text && typeof text === 'object') return !!json && typeof json === 'object' && mapAgrees(text, json);
  if (typeof text !== 'string' || typeof json !== 'string') return false;
  if (text.trim() === json.trim()) return true;
  try {
    const exact = (_, value) => (exactDigits(value) ? Number(exactDigits(value)) : value);
    return agrees(JSON.parse(text, exact), JSON.parse(json));
  } catch {
    return false;
  }
}

function mapAgrees(text, json) {
  const own = (map, key) => (Object.hasOwn(map, key) ? map[key] : undefined);
  if (!Object.hasOwn(text, OMITTED_KEY)) {
    return [...Object.keys(text), ...Object.keys(json)].every((key) => agrees(own(text, key), own(json, key)));
  }
  // Hidden blocks are counted for the whole map, so any list of blocks in it may be partial.
  const isPartOf = (part, whole) =>
    Array.isArray(part) && Array.isArray(whole) && part.every((item) => whole.some((other) => agrees(item, other)));
  return Object.keys(text).every(
    (key) => key === OMITTED_KEY || agrees(text[key], own(json, key)) || isPartOf(text[key], own(json, key) ?? []),
  );
}

/** Text prints a set in an order of its own. */
function listAgrees(text, json) {
  const length = text.reduce((sum, item) => sum + (omittedCount(item) ?? 1), 0);
  return (
    length === json.length && text.every((item) => omittedCount(item) || json.some((other) => agrees(item, other)))
  );
}
