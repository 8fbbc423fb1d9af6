/** The parts of the reference that the code already knows. */
import { readFileSync } from 'node:fs';
import { SHORTCUTS } from '../../src/app/shortcuts';
import { MAX_DEPTH } from '../../src/core/base/json/embedded';
import { MAX_FILE_BYTES, MAX_LINES } from '../../src/core/base/limits';
import { STEPS_PER_VALUE } from '../../src/core/config/hcl/budget';
import { MOST_STEPS as GRANT_STEPS } from '../../src/core/engine/access/grants/compare';
import { MOST_STEPS as FIREWALL_STEPS } from '../../src/core/engine/access/network/compare';
import { MAX_CAUSES } from '../../src/core/engine/causes/deferral';
import { MAX_DOCUMENT_LENGTH } from '../../src/core/engine/diff/documents/format';
import { MAX_LENGTH as MAX_YAML_LENGTH } from '../../src/core/engine/diff/documents/yaml';
import { answerableBy } from '../../src/core/engine/findings';
import { tableName, type Table } from '../../src/core/engine/schema/table';
import { MAX_UNPACKED_BYTES as MAX_BASE64_BYTES } from '../../src/core/engine/secrets/find/base64';
import { FINDING_IDS, type FindingId } from '../../src/core/model/finding';
import type { SourceKind } from '../../src/core/model/review';
import { PROVIDERS } from '../../src/core/providers';
import { MAX_LINKS, MAX_SOURCE_LENGTH } from '../../src/core/providers/aws/documents/predict';
import { STEP_BUDGET } from '../../src/core/providers/aws/iam/difference';
import { MOST_ROWS } from '../../src/core/providers/aws/iam/permissions';
import { MAX_UNPACKED_BYTES } from '../../src/core/report/link';
import { BROWSER_LIMIT, CHAT_LIMIT } from '../../src/core/report/link-length';
import { MARKDOWN_LIMIT } from '../../src/core/report/markdown';
import { MAX_LENGTH as MAX_MUTE_FILE_LENGTH } from '../../src/core/review/mute-file';
import { MAX_TREE_DEPTH } from '../../src/core/review/validate';

const FINDINGS: Record<FindingId, string> = {
  'exclusive-detach': 'A resource that owns a whole list of policies, members or rules leaves out one that exists.',
  'attachment-conflict': "Two resources disagree about an identity's policies, so each apply undoes the last.",
  'permission-race': 'A resource changes in the same apply as a grant to its role, and does not wait for it.',
  'deprecated-argument': 'Advice: a role sets `managed_policy_arns` or `inline_policy`.',
  'public-access': 'A policy, firewall or setting newly lets everyone in, or a guard against that is lifted.',
  'privilege-escalation': 'Administrator access, or a known way to it, is newly granted.',
  'data-loss': 'A data store is destroyed or replaced, or data will expire that is kept today.',
  'index-shift': 'A list under `count` shifts, which rewrites every later instance.',
};

const GATED_INPUTS: SourceKind[] = ['plan', 'states', 'text', 'stream'];

const number = (value: number): string => (value < 1e6 ? value.toLocaleString('en') : `${value / 1e6} million`);
const mebibytes = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

/** Tags, asterisks and underscores in the product's words are plain text. */
const literal = (text: string): string => text.replace(/[*<_|]/g, '\\$&');

function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const TABLES: Record<string, () => string> = {
  rules: () =>
    PROVIDERS.rules
      .map(
        ({ id, title, assumption, fix }) =>
          `- **${literal(title)}** (\`${id}\`). _Assumption:_ ${literal(assumption)} _Fix:_ ${literal(fix)}`,
      )
      .join('\n'),

  findings: () =>
    table(
      ['Id', 'When', 'Inputs'],
      FINDING_IDS.map((id) => [
        `\`${id}\``,
        FINDINGS[id],
        GATED_INPUTS.filter((kind) => answerableBy(kind).includes(id)).join(', '),
      ]),
    ),

  keys: () =>
    table(
      ['Key', 'Does'],
      Object.entries(SHORTCUTS).map(([key, does]) => [`\`${key}\``, does]),
    ),

  limits: () =>
    table(
      ['What', 'Limit', 'Past it'],
      [
        ['A file, also once unpacked', mebibytes(MAX_FILE_BYTES), 'Refused'],
        ['A text', `${number(MAX_LINES)} lines`, 'Refused'],
        ['Nesting', `${MAX_DEPTH} levels; ${MAX_TREE_DEPTH} in a Review's tree`, 'Refused'],
        ['Mute rules', mebibytes(MAX_MUTE_FILE_LENGTH), 'Refused'],
        ['A link or HTML report, unpacked', mebibytes(MAX_UNPACKED_BYTES), 'Refused'],
        ['A link', `${number(CHAT_LIMIT)} characters for chat, ${number(BROWSER_LIMIT)} for browsers`, 'A warning'],
        ['Markdown', `${number(MARKDOWN_LIMIT)} bytes`, 'Shortened'],
        [
          'A document in a string',
          `${mebibytes(MAX_YAML_LENGTH)} of YAML, ${mebibytes(MAX_DOCUMENT_LENGTH)} of XML or gzip`,
          'Compared as text',
        ],
        ['Base64, unpacked', mebibytes(MAX_BASE64_BYTES), 'Masked whole'],
        ['Computing a value', `${number(STEPS_PER_VALUE)} steps`, 'Stays unknown'],
        [
          'Predicting a policy',
          `${MAX_LINKS} chained documents, each of ${number(MAX_SOURCE_LENGTH)} characters`,
          'Stays unknown',
        ],
        ['Comparing policies', `${number(STEP_BUDGET)} steps each way`, '`undecided`'],
        ['Comparing roles', `${number(GRANT_STEPS)} steps`, '`undecided`'],
        ['Comparing firewalls', `${number(FIREWALL_STEPS)} steps`, '`undecided`'],
        ['Gains, or losses', `${MOST_ROWS} rows`, 'The rest are counted'],
        ['Causes of a change', `${MAX_CAUSES}`, 'The rest are not named'],
      ],
    ),

  schemas: () => {
    const credits = [...new Set(PROVIDERS.schemas.values())].map((name) => {
      const { source, version, licence }: Table = JSON.parse(
        readFileSync(`public/tables/${tableName(name)}.json`, 'utf8'),
      );
      return `[${name}](${source}) ${version} (${licence})`;
    });
    return `They come from ${credits.join(', ')}.`;
  },
};
