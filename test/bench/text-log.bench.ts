import { gzipSync } from 'node:zlib';
import { readFileSync } from 'node:fs';
import { readFiles } from '../../src/core/read';
import { Refusal } from '../../src/core/base/refusal';
import { corpusFile, textFile } from '../support/fixtures';
import { largePlan } from './plans';

const SIZE = 50e6;

/** The least processor time of three runs, in milliseconds. */
function cost(work) {
  const times = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const repeatTo = (size, text) => text.repeat(Math.ceil(size / Buffer.byteLength(text)));

/** One plan of the given size, made by repeating what lies between two lines of a real one. */
function stretched(path, size, from, to) {
  const text = String(corpusFile(path).bytes);
  const [start, end] = [from, to].map((words) => text.lastIndexOf('\n', text.indexOf(words)) + 1);
  return textFile(text.slice(0, start) + repeatTo(size, text.slice(start, end)) + text.slice(end));
}

const githubLog = (size) => stretched('format-text-logs/plan.github-log.txt', size, '# local_sensitive_file', 'Plan:');
const oneLine = (size) => textFile(`  + resource "a_b" "c" {\n      + v = "${repeatTo(size, 'word \\"')}"\n    }\n`);

function reading(file) {
  return cost(() => {
    if (!readFiles([file]).inputs[0].changes.length) throw new Error('Nothing was read.');
  });
}

function refusing(file) {
  return cost(() => {
    try {
      readFiles([file]);
    } catch (error) {
      if (error instanceof Refusal) return;
      throw error;
    }
    throw new Error('It was not refused.');
  });
}

export default async () => {
  const json = readFileSync(largePlan(10_000), 'utf8');
  const baseline = (cost(() => JSON.parse(json)) * SIZE) / json.length;
  const against = (name, time) => ({
    name: `${name}, against JSON.parse`,
    value: time / baseline,
    unit: '×',
    atMost: 5,
  });
  const log = reading(githubLog(SIZE));
  const line = reading(oneLine(SIZE));
  const bomb = { name: 'bomb', bytes: gzipSync(Buffer.alloc(2 ** 30), { level: 1 }) };
  return [
    { name: 'baseline: JSON.parse, for 50 MB', value: baseline, unit: 'ms' },
    against('50 MB GitHub log with colours', log),
    against(
      '50 MB of plain text with policies',
      reading(stretched('iam-for-each-growth/plan.txt', SIZE, '# data.', 'Plan:')),
    ),
    against('50 MB stream', reading(stretched('format-refactor/plan.stream.jsonl', SIZE, 'Plan to', 'change_summary'))),
    against('one line of 50 MB', line),
    {
      name: 'the log, time for a byte at 50 MB against 5 MB',
      value: log / reading(githubLog(SIZE / 10)) / 10,
      unit: '×',
    },
    {
      name: 'the line, time for a byte at 50 MB against 5 MB',
      value: line / reading(oneLine(SIZE / 10)) / 10,
      unit: '×',
    },
    { name: 'refusing 1 GiB of gzipped zeros', value: refusing(bomb), unit: 'ms', atMost: 2000 },
    { name: 'refusing 50 MB of brackets', value: refusing(textFile('['.repeat(SIZE))), unit: 'ms', atMost: 2000 },
  ];
};
