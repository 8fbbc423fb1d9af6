import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { COMMAND, folderWith, plansift } from '../support/command';

/** Serves a stand-in site from a copy of the command, on a free port. */
async function served(...args) {
  const cwd = folderWith({
    'package.json': '{"type":"module"}',
    'dist/web/index.html': 'the app',
    'plan.json': 'the plan',
    'bin/xdg-open': '#!/bin/sh\nprintf %s "$1" > "$0.url"\n',
  });
  chmodSync(join(cwd, 'bin/xdg-open'), 0o755);
  cpSync(dirname(COMMAND), join(cwd, 'dist/cli'), { recursive: true });
  const command = join(cwd, 'dist/cli/plansift.js');
  const child = spawn(process.execPath, [command, '--port', '0', ...args], { cwd, env: { PATH: join(cwd, 'bin') } });
  onTestFinished(() => void child.kill());
  const url = new URL(/http\S+/.exec(await once(child.stdout, 'data'))[0]);
  const get = async (path, options) => {
    const [response] = await once(request({ host: url.hostname, port: url.port, path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: (await response.toArray()).join('') };
  };
  return { cwd, command, url, get, token: url.hash.replace('#open=', '') };
}

test('serves the app on loopback, and the files only behind the token', async () => {
  const { url, get, token } = await served('plan.json', '--no-open');
  expect(url.hostname).toBe('127.0.0.1');
  expect(await get('/')).toMatchObject({
    body: 'the app',
    headers: { 'content-security-policy': expect.stringContaining("default-src 'none'") },
  });
  expect((await get(`/input/${token}/files.json`)).body).toBe('["plan.json"]');
  expect(await get(`/input/${token}/0`)).toMatchObject({ body: 'the plan', headers: { 'cache-control': 'no-store' } });
  for (const path of [
    `/input/${'0'.repeat(32)}/0`,
    `/input/${token}/1`,
    '/input/',
    '/../../plan.json',
    '/%2e%2e/%2e%2e/plan.json',
    '/%',
  ]) {
    expect((await get(path)).status, path).toBe(404);
  }
});

test('answers only to its own name, and only reads', async () => {
  const { url, get, token } = await served('plan.json', '--no-open');
  const statusFor = async (host) => (await get(`/input/${token}/0`, { headers: { host } })).status;
  expect(await statusFor(`localhost:${url.port}`)).toBe(200);
  expect(await statusFor(`localhost.example.com:${url.port}`)).toBe(403);
  expect((await get('/', { method: 'POST' })).status).toBe(405);
});

test('says when the port is taken, or a file is missing', async () => {
  const { url, command, cwd } = await served('--no-open');
  const refusal = (...args) => plansift(['--no-open', ...args], { command, cwd, timeout: 20_000 });
  expect(refusal('--port', url.port)).toMatchObject({ code: 1, stderr: expect.stringMatching(/is in use.*--port/) });
  expect(refusal('--port', 'x').stderr).toContain('must be a number');
  expect(refusal('missing.json').stderr).toContain('no such file');
});

test.runIf(process.platform === 'linux')('opens the browser on the review', async () => {
  const { url, cwd } = await served('plan.json');
  const record = join(cwd, 'bin/xdg-open.url');
  await vi.waitFor(() => expect(existsSync(record) && readFileSync(record, 'utf8')).toBe(url.href), 20_000);
});
