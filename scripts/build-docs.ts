/** Rewrites the generated parts of the README and of docs/, with the built command. */
import { readFileSync, writeFileSync } from 'node:fs';
import { PAGES, regenerated } from './docs/pages';

for (const page of PAGES) writeFileSync(page, await regenerated(page, readFileSync(page, 'utf8')));
