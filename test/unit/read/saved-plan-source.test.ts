import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ModuleSources } from '../../../src/core/config/hcl/modules';
import { referencesIn, constantOf } from '../../../src/core/model/configuration';
import { planIndex } from '../../../src/core/config/plan-index';
import { sourceOfChange } from '../../../src/core/engine/inspect-source';
import { savedPlanHint } from '../../../src/core/view/guesses';
import { analysisOf, reviewOf } from '../../support/review';
import { resourceChange, SAVED_PLANS, savedPlan, savedPlanFile, UNKNOWN_VALUE } from '../../support/saved-plans';

function planWith(files, modules, ...changes) {
  const members = Object.fromEntries(Object.entries(files).map(([path, text]) => [`tfconfig/${path}`, text]));
  const manifest = JSON.stringify([{ Key: '', Dir: '.' }, ...modules]);
  return savedPlan({ 3: changes }, { ...members, 'tfconfig/modules.json': manifest });
}

describe('the configuration of a saved plan', () => {
  const textsOf = (references) => references.map(({ text }) => text);
  const described = (item) => [constantOf(item), textsOf(referencesIn(item)).sort()];

  function blocksOf(module, prefix = '') {
    const blocks = [...module.resources, ...module.calls, ...module.outputs].map(([name, block]) => ({
      address: prefix + name,
      arguments: Object.fromEntries(block.body.names().map((key) => [key, described(block.body.get(key))])),
      repetition: described(block.count ?? block.forEach),
      dependsOn: textsOf(block.dependsOn),
    }));
    const below = [...module.calls].flatMap(([name, call]) => blocksOf(call.module, `${prefix}module.${name}.`));
    return [...blocks, ...below].sort((a, b) => (a.address < b.address ? -1 : 1));
  }

  it.each(SAVED_PLANS.filter((name) => !/^(terraform|opentofu)-/.test(name)))(
    'says what the JSON of %s says',
    async (name) => {
      const blocksIn = async (form) =>
        blocksOf((await analysisOf(savedPlanFile(`${name}/${form}`))).units[0].input.configuration.root);
      expect(await blocksIn('tfplan')).toEqual(await blocksIn('plan.json'));
    },
  );

  it('follows a provider through the calls that pass it on', async () => {
    const files = {
      'm-/a.tf': `provider "x" { region = "north" }\nprovider "x" {\n alias = "b"\n region = "south"\n}\nmodule "m" {\n source = "./m"\n providers = { x = x, x.peer = x.b }\n}`,
      'm-m/a.tf':
        'provider "x" { alias = "peer" }\nresource "x_disk" "near" {}\nresource "x_disk" "far" { provider = x.peer }',
    };
    const changes = ['far', 'near'].map((name) => resourceChange(`module.m.x_disk.${name}`, 1, {}));
    const [{ input }] = (await analysisOf(planWith(files, [{ Key: 'm', Source: './m', Dir: 'm' }], ...changes))).units;
    expect(input.changes.map((change) => constantOf(planIndex(input).providerOf(change).get('region')))).toEqual([
      'south',
      'north',
    ]);
  });
});

describe('where a change comes from', () => {
  it('shows its block alone, also where the backend stands on the same line', async () => {
    const text = JSON.stringify({
      terraform: { backend: { x: { pin: '4711' } } },
      resource: { x_disk: { a: { size: 1 } } },
    });
    const analysis = await analysisOf(planWith({ 'm-/main.tf.json': text }, [], resourceChange('x_disk.a', 1, {})));
    expect(sourceOfChange(analysis, 'plan:x_disk.a').block.lines.join()).toMatch(/^("a":)?\{"size":1\}$/);
  });

  it('survives an expression that nests deeper than the stack', async () => {
    const files = { 'm-/main.tf': `resource "x_disk" "a" {\n size = 1${' + var.n'.repeat(20_000)}\n}` };
    const change = resourceChange('x_disk.a', 3, { size: 1 }, { size: UNKNOWN_VALUE });
    expect((await reviewOf(planWith(files, [], change))).changes).toMatchObject([
      { verdict: 'real', source: { line: 1 } },
    ]);
  });

  it('is its block, relative to the root module', async () => {
    const { changes } = await reviewOf(savedPlanFile('versions-1-9/tfplan'));
    const sources = Object.fromEntries(
      changes.map(({ section, address, source }) => [`${section} ${address}`, source]),
    );
    expect(sources).toMatchObject({
      'plan time_offset.lease': { file: 'main.tf', line: 6 },
      'plan module.desk["north wing"].random_integer.seat': { file: 'modules/desk/main.tf', line: 1 },
      'drift local_file.notice': { file: 'main.tf', line: 32 },
      'output beyond_64_bits': { file: 'main.tf', line: 49 },
      'plan random_string.retired': undefined,
    });
  });

  it.each([
    ['./store', /^Its block is at store\/a\.tf:2\. /, /lifecycle/],
    ['acme/store/aws', /edit the call of module\.m \(main\.tf:3\)/, /^$/],
  ])("leads a finding's advice to the user's own code, for the source %s", async (Source, text, code) => {
    const files = {
      'm-/main.tf': `\n\nmodule "m" { source = "${Source}" }`,
      'm-m/a.tf': '\nresource "aws_db_instance" "d" {}',
    };
    const change = resourceChange('module.m.aws_db_instance.d', 6, { id: 'a' }, { id: 'b' });
    const [{ fix }] = (await reviewOf(planWith(files, [{ Key: 'm', Source, Dir: 'store' }], change))).findings;
    expect(fix.text).toMatch(text);
    expect(fix.code ?? '').toMatch(code);
  });

  it.each([
    ['./m', 2],
    ['acme/m/aws', 1],
  ])('leads the advice on a deferred read there too, for the source %s', async (Source, count) => {
    const files = {
      'm-/main.tf': `resource "x_hub" "h" {}\nmodule "m" {\n source = "${Source}"\n depends_on = [x_hub.h]\n}`,
      'm-m/a.tf': 'data "aws_iam_policy_document" "d" {}',
    };
    const read = { ...resourceChange('module.m.data.aws_iam_policy_document.d', 2, null, {}), 12: 11 };
    const plan = planWith(files, [{ Key: 'm', Source, Dir: 'm' }], resourceChange('x_hub.h', 1, {}), read);
    const { fixes } = (await reviewOf(plan)).changes[1].cause;
    expect(fixes[0].text).toContain('depends_on of module.m (main.tf:4)');
    expect(fixes).toHaveLength(count);
  });
});

it('says that the saved plan would settle the guesses of its JSON', async () => {
  const hintFor = async (path) => savedPlanHint(await reviewOf(savedPlanFile(path)));
  expect(await hintFor('module-idioms/plan.json')).toMatch(/in \d+ changes.*saved plan/);
  expect(await hintFor('module-idioms/tfplan')).toBeUndefined();
  expect(await hintFor('versions-1-9/plan.json')).toBeUndefined();
});

it('parses only the modules that a change leads to', async () => {
  const files = {
    'm-/a.tf': 'module "busy" { source = "./busy" }\nmodule "idle" { source = "./idle" }',
    'm-busy/a.tf': 'resource "x_disk" "a" { size = 2 }',
    'm-idle/a.tf': 'module "inner" { source = "./inner" }',
    'm-idle.inner/a.tf': 'resource "x_disk" "a" { size = 1 }',
  };
  const modules = ['busy', 'idle', 'idle.inner'].map((Key) => ({ Key, Source: `./${Key}`, Dir: Key }));
  const changes = [
    resourceChange('module.busy.x_disk.a', 3, { size: 1 }, { size: UNKNOWN_VALUE }),
    resourceChange('module.idle.module.inner.x_disk.a', 0, { size: 1 }),
  ];
  const parsing = vi.spyOn(ModuleSources.prototype, 'module');
  onTestFinished(() => parsing.mockRestore());
  await reviewOf(planWith(files, modules, ...changes));
  expect([...new Set(parsing.mock.calls.flat())].sort()).toEqual(['', 'busy']);
});
