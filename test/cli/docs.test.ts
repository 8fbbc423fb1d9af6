import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GENERATED, PAGES, PARTS, regenerated } from '../../scripts/docs/pages';
import { HELP } from '../../src/cli/help';
import { FINDING_IDS } from '../../src/core/model/finding';

const read = (page) => readFileSync(page, 'utf8');
const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, first]) => first);

const anchorsOf = (page) =>
  captured(read(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  const text = read(page);

  test('is current (`npm run docs` rewrites it)', async () => {
    expect(text).toBe(await regenerated(page, text));
  });

  test('shows no output that was written by hand', () => {
    expect(text.replace(GENERATED, '')).not.toMatch(/```(console|text)/);
  });

  test('links to what exists', () => {
    const broken = captured(text, /\]\((?!https:)([^)]+)\)/g).filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test('gives the command only flags that it has', () => {
    const flags = captured(captured(text, /(?<![\w/])plansift ([^`\n]*)/g).join(' '), / (--[\w-]+)/g);
    expect(flags.filter((flag) => !HELP.includes(`${flag} `) && !HELP.includes(`${flag}\n`))).toEqual([]);
  });
});

test('each generated part stands in one page', () => {
  expect(PAGES.flatMap((page) => captured(read(page), GENERATED)).sort()).toEqual(Object.keys(PARTS).sort());
});

test('the help names every finding', () => {
  expect(FINDING_IDS.filter((id) => !HELP.includes(id))).toEqual([]);
});
