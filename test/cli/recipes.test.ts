/** Runs each recipe's shell steps on a pull request that tries to mute itself. */
import { execSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { retag } from '../support/changes';
import { COMMAND, folderWith } from '../support/command';
import { planFile, resource } from '../support/plans';

const recipe = (name) => parse(readFileSync(`docs/recipes/${name}.yml`, 'utf8'));
const githubSteps = (name) => Object.values(recipe(name).jobs)[0].steps.flatMap(({ run }) => run ?? []);
const muting = (address, reason) => JSON.stringify({ mute: [{ address, attribute: 'tags', reason }] });

const TOOLS = {
  // The site is not needed here, so the HTML report is written as text.
  plansift: `exec "${process.execPath}" "${COMMAND}" $(echo "$@" | sed 's/--format html//')`,
  terraform: 'for word; do case $word in -out=*) cp "$PLANFILE" "${word#-out=}";; esac; done',
  npm: 'test -s "$3"',
  apk: '',
  gh: '',
};

function run(steps, changes) {
  const tools = Object.entries(TOOLS).map(([name, script]) => [`bin/${name}`, `#!/bin/sh\n${script}\n`]);
  const home = folderWith({
    ...Object.fromEntries(tools),
    'planned.json': planFile(changes),
    'base/.plansift.json': muting('*.agreed', 'Merged rule'),
    'base/tools/plansift.tgz': 'tarball',
  });
  for (const [path] of tools) chmodSync(join(home, path), 0o755);
  const env = {
    PATH: [join(home, 'bin'), dirname(process.execPath), process.env.PATH].join(':'),
    RUNNER_TEMP: home,
    PLANFILE: join(home, 'planned.json'),
    GITHUB_STEP_SUMMARY: join(home, 'summary.md'),
    GITHUB_BASE_REF: 'main',
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
    BASE_BRANCH_NAME: 'main',
  };
  const commit = 'git -c user.name=test -c user.email=test@example.com commit -qm base';
  execSync(`git init -qb main && git add . && ${commit} && git clone -q . ../head`, { cwd: join(home, 'base'), env });
  const cwd = join(home, 'head');
  writeFileSync(join(cwd, '.plansift.json'), muting('*', 'Checked-out rule'));
  const { status, stdout } = spawnSync('sh', ['-ec', steps.join('\n')], { cwd, env, encoding: 'utf8' });
  return {
    status,
    report: existsSync(env.GITHUB_STEP_SUMMARY) ? readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') : stdout,
  };
}

const tags = [retag('aws_instance.agreed'), retag('aws_instance.sneaked')];
const drop = resource('aws_db_instance.orders', { before: { id: 'a' } });
const gitlab = recipe('gitlab-ci').plan;

test.each([
  ['GitHub', githubSteps('github-pull-request'), 2],
  ['GitLab', [...gitlab.before_script, ...gitlab.script], 2],
  ['Atlantis', [recipe('atlantis-repos').workflows.plansift.plan.steps.at(-1).run], 0],
])("%s takes the base branch's rules", (_, steps, onDataLoss) => {
  const { status, report } = run(steps, tags);
  expect(status).toBe(0);
  expect(report).toMatch(/1 real · 1 muted.*sneaked.*Merged rule/s);
  expect(run(steps, [drop]).status).toBe(onDataLoss);
});

test('the drift job is silent about what is muted, and speaks up for the rest', () => {
  expect([tags, [drop]].map((changes) => run(githubSteps('github-drift'), changes).status)).toEqual([0, 2]);
});
