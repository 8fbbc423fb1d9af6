/** Builds, unless the build is newer than all that goes into it. So `npm install && npm start` builds once. */
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUTS = ['dist/web/report.html', 'dist/web/index.html', 'dist/cli/plansift.js'];

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Folders count too: their time shows that a file was deleted. */
const withContents = (folder: string): string[] => [
  folder,
  ...readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
];

const settings = readdirSync('.').filter((name) => /\.(html|json|[jt]s)$/.test(name));
const inputs = [...settings, ...['src', 'public', 'scripts/build'].flatMap(withContents)];

if (Math.max(...inputs.map(modified)) >= Math.min(...OUTPUTS.map(modified))) {
  execSync('npm run build', { stdio: 'inherit' });
}
