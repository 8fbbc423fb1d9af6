/** A static host of the tests' own, which serves the build from a sub-path and can publish files beside it. */
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { test as base } from './support';

const BUILD = new URL('../../dist/web/', import.meta.url);
const SUB_PATH = '/tools/plansift/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    /** By path, relative to the app. They take the place of the build's files. */
    const published = new Map();
    const held = new Map();
    const headers = {};
    const server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, 'http://site');
      const path = pathname.slice(SUB_PATH.length) || 'index.html';
      await held.get(path);
      const body =
        pathname.startsWith(SUB_PATH) &&
        (published.get(path) ?? (await readFile(new URL(path, BUILD)).catch(() => {})));
      response.writeHead(body ? 200 : 404, {
        ...headers,
        'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
      });
      response.end(body || '');
    });
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    const stop = () => server.close().closeAllConnections();
    await use({
      url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
      published,
      /** Sent with every answer. */
      headers,
      stop,
      /** Keeps the answers for this path back, until the result is called. */
      hold(path) {
        let release;
        held.set(path, new Promise((resolve) => (release = resolve)));
        return release;
      },
      read: (path) => readFile(new URL(path, BUILD)),
    });
    stop();
  },
  /** A page in a new profile. The test fails if it breaks the content security policy or asks another origin. */
  stranger: async ({ browser, site }, use) => {
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
    const faults = [];
    context.on('request', (request) => {
      if (!request.url().startsWith(site.url) && !/^(file|blob|data):/.test(request.url())) faults.push(request.url());
    });
    context.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().message));
    await use(await context.newPage());
    await context.close();
    base.expect(faults).toEqual([]);
  },
});
