import { encode } from '@msgpack/msgpack';
import { strToU8 } from 'fflate';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { constantsOfFile } from '../../../src/core/config/source/constants';
import { reviewOf } from '../../support/review';
import { resourceChange, savedPlan, savedPlanFile } from '../../support/saved-plans';

const SECRET = 'plain words 71';
const MODULES = JSON.stringify([
  { Key: '', Dir: '.' },
  { Key: 'idle', Source: './idle', Dir: 'idle' },
]);

/** Each makes the secret one by its source alone. A note then copies it, unmarked. */
const SOURCES = {
  'a given variable': { 'm-/main.tf': 'variable "given" {\n  sensitive = true\n}' },
  'a default in an unchanged module': {
    'm-/a.tf': 'module "idle" { source = "./idle" }',
    'm-idle/a.tf': `variable "v" {\n  default = "${SECRET}"\n  sensitive = true\n}`,
  },
  'an override': {
    'm-/a.tf': `variable "v" { default = ["${SECRET}"] }`,
    'm-/override.tf': 'variable v { sensitive = true }',
  },
  "a module's argument": {
    'm-/a.tf': `module "idle" {\n  source = "./idle" # "\n  v = <<-EOT\n    ${SECRET}\n  EOT\n}`,
    'm-idle/a.tf': 'variable "v" { ephemeral = true }',
  },
  JSON: { 'm-/a.tf.json': JSON.stringify({ variable: [{ v: { default: SECRET, sensitive: true } }] }) },
  'an output': { 'm-idle/a.tf': `output "o" {\r\n  value = "${SECRET}"\r\n  sensitive = true\r\n}` },
  'a provider': { 'm-/a.tf': `provider "x" {\n  auth {\n    password = "${SECRET}"\n  }\n}` },
  'a write-only argument': { 'm-/a.tf': `resource "x_db" "d" { pin_wo = "${SECRET}" }` },
};

function planWith(files) {
  const members = Object.fromEntries(Object.entries(files).map(([path, text]) => [`tfconfig/${path}`, text]));
  const given = { 1: 'given', 2: { 1: encode([strToU8('"string"'), SECRET]) } };
  const copy = resourceChange('x_note.a', 1, { text: `is ${SECRET}` });
  return savedPlan({ 2: given, 3: copy }, { ...members, 'tfconfig/modules.json': MODULES });
}

describe.each(['with', 'without'])('%s WebAssembly', (mode) => {
  afterEach(() => vi.unstubAllGlobals());
  const reviewText = async (file) => {
    if (mode === 'without') vi.stubGlobal('WebAssembly', undefined);
    const review = await reviewOf(file);
    expect(review.notices.some(({ id }) => id === 'source-unread')).toBe(mode === 'without');
    return JSON.stringify(review);
  };

  it.each(Object.keys(SOURCES))('hides a copy of %s', async (name) => {
    expect(await reviewText(planWith(SOURCES[name]))).not.toContain(SECRET);
  });

  it('shows a variable that is not sensitive', async () => {
    expect(await reviewText(planWith({ 'm-/a.tf': 'variable "given" { sensitive = false }' }))).toContain(SECRET);
  });

  it.each(['secrets', 'versions-1-3', 'versions-1-9', 'versions-tofu'])('hides the secrets of %s', async (name) => {
    const [{ secrets }] = JSON.parse(String(savedPlanFile(`${name}/expected.json`).bytes)).checks;
    const text = await reviewText(savedPlanFile(`${name}/tfplan`));
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
  });
});

it('finds constants past comments, templates and other expressions', () => {
  const text = String.raw`
    /* a = "no" { */ locals { // }
      template = "x ${'$'}{lookup({ "}" = "\"" }, "}")} y"
      choice   = var.a == "b" ? { c = "d" } : null
      each     = { for k, v in var.m : k => "v" if v != "" }
      script   = <<EOT
} " ${'$'}{x}
EOT
      escaped  = "a\"b\u00e9\n$${'$'}{c}"
      nested   = { "k" : ["v", f(1),
        true], n = 12 }
    }`;
  const constants = { escaped: 'a"bé\n${c}', nested: { k: ['v', null, true], n: '12' } };
  expect(constantsOfFile('main.tf', text)).toEqual({
    locals: [{ template: null, choice: null, each: {}, script: null, ...constants }],
  });
});
