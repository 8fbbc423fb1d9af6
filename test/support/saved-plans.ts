/** Saved plans for tests: those that Terraform and OpenTofu made, and small ones built field by field. */
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { encode, ExtData } from '@msgpack/msgpack';
import { strToU8, zipSync } from 'fflate';
import { PbfWriter } from 'pbf';

const folder = fileURLToPath(new URL('../fixtures/saved-plans/', import.meta.url));

/** Each has a `tfplan` and its `plan.json`. */
export const SAVED_PLANS = readdirSync(folder);

/** `savedPlanPath('secrets/tfplan')` */
export const savedPlanPath = (path) => folder + path;

export const savedPlanFile = (path) => ({ name: path, bytes: readFileSync(savedPlanPath(path)) });

export const UNKNOWN_VALUE = new ExtData(0, Uint8Array.of(0));

/** A protobuf message from its fields by number. An object is a nested message, and an array repeats a field. */
export function message(fields) {
  const writer = new PbfWriter();
  for (const [number, given] of Object.entries(fields)) {
    for (const value of Array.isArray(given) ? given : [given]) {
      if (typeof value === 'string') writer.writeStringField(Number(number), value);
      else if (typeof value !== 'object') writer.writeVarintField(Number(number), Number(value));
      else writer.writeBytesField(Number(number), value instanceof Uint8Array ? value : message(value));
    }
  }
  return writer.finish();
}

export const planValue = (value) => ({ 1: encode(value, { maxDepth: 1000 }) });

/** Actions are numbered: 0 no-op, 1 create, 2 read, 3 update, 5 delete, 6 replace. */
export const resourceChange = (address, action, ...values) => ({
  13: address,
  9: { 1: action, 2: values.map(planValue) },
});

export const rawState = (...resources) =>
  JSON.stringify({
    version: 4,
    serial: 1,
    resources: resources.map(([address, attributes]) => {
      const [name, type, mode = 'managed'] = address.split('.').reverse();
      return { mode, type, name, instances: [{ attributes }] };
    }),
  });

/** `fields` are those of the message `Plan`, and `members` further files of the zip. */
export function savedPlan(fields, members = {}) {
  const texts = {
    tfstate: rawState(),
    'tfstate-prev': rawState(),
    'tfconfig/modules.json': '[{"Key":"","Dir":"."}]',
    ...members,
  };
  const files = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, strToU8(text)]));
  const tfplan = message({ 1: 3, 14: '1.9.8', 25: true, 26: true, ...fields });
  return { name: 'tfplan', bytes: zipSync({ tfplan, ...files }) };
}
