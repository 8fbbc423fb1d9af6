/** `tsx test/terraform/saved-plans.ts` makes the saved plans of the start screen's sample and of the benchmark anew. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { withTerraform } from './harness';

const RESOURCES_IN_A_SERVICE = 10;
const APPLIED_SERVICES = 30;

function configuration(name: string): Record<string, string> {
  const folder = `test/terraform/configurations/${name}`;
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.tf'));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(`${folder}/${path}`, 'utf8')]));
}

/** The state as if more services had been applied, each a renamed copy of the first. */
function grown(stateText: string, services: number): string {
  const state = JSON.parse(stateText);
  const first = JSON.stringify(state.resources.filter(({ module }) => module?.includes('svc000')));
  const { registries } = state.outputs;
  for (let index = APPLIED_SERVICES; index < services; index++) {
    const name = `svc${String(index).padStart(3, '0')}`;
    state.resources.push(...JSON.parse(first.replaceAll('svc000', name)));
    registries.value[name] = registries.value.svc000.replace('svc000', name);
    registries.type[1][name] = 'string';
  }
  return JSON.stringify(state);
}

await withTerraform(async (workspace) => {
  const files = configuration('sample');
  const earlier = files['main.tf'].replace('retail-2', 'retail').replace(', "Delete"', '');
  await workspace.write({ ...files, 'main.tf': earlier });
  await workspace.apply();
  await workspace.apply();
  await workspace.write(files);
  await workspace.plan();
  writeFileSync('public/samples/known-after-apply.tfplan', workspace.read('saved.tfplan'));
});

await withTerraform(async (workspace) => {
  const variables = (services: number, release: number) => `services = ${services}\nrelease = "${release}"\n`;
  await workspace.write({ ...configuration('estate'), 'terraform.tfvars': variables(APPLIED_SERVICES, 1) });
  await workspace.apply();
  await workspace.terraform('apply', '-refresh-only', '-auto-approve');
  const applied = String(workspace.read('terraform.tfstate'));
  for (const services of [APPLIED_SERVICES, APPLIED_SERVICES * 10]) {
    await workspace.write({
      'terraform.tfvars': variables(services, 2),
      'terraform.tfstate': grown(applied, services),
    });
    const json = await workspace.plan(`-refresh=${services === APPLIED_SERVICES}`);
    const folder = `test/fixtures/estates/${services * RESOURCES_IN_A_SERVICE}`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/tfplan`, workspace.read('saved.tfplan'));
    writeFileSync(`${folder}/plan.json.gz`, gzipSync(json.bytes, { level: 9 }));
  }
});
