import { chromium, type Browser } from '@playwright/test';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { ensureBrowser } from './browser';

/** Serves the built site on loopback, and gives `use` a browser and the site's URL. */
export async function withSite<T>(use: (browser: Browser, url: string) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: ensureBrowser() });
  const server = createServer(sirv(fileURLToPath(new URL('../dist/web', import.meta.url)))).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    return await use(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    await browser.close();
    server.close();
  }
}
