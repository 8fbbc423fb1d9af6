import { writeFileSync } from 'node:fs';
import { rulesPage } from './rules-page';

writeFileSync(new URL('../docs/rules.md', import.meta.url), await rulesPage());
