/** `plansift [FILE…]` */
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../core/base/refusal';
import { misuse, parseArguments } from './arguments';
import { loadFiles, refusalOf } from './files';
import { DEFAULT_PORT } from './help';
import { createAppServer } from './server';
import { readSiteFile, siteFolder } from './site';
import { complain, print } from './terminal';

const LOOPBACK = '127.0.0.1';

export async function serve(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, { port: { type: 'string' }, 'no-open': { type: 'boolean' } });
  const { port = String(DEFAULT_PORT) } = values;
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) throw misuse('--port must be a number from 0 to 65535.');
  const { files, unreadable } = await loadFiles(positionals);
  if (unreadable.length > 0) throw refusalOf(unreadable);
  await readSiteFile('index.html');

  const { server, token } = createAppServer(siteFolder(), files);
  try {
    await once(server.listen(Number(port), LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause =
      code === 'EADDRINUSE'
        ? 'is in use, perhaps by another Plansift. Stop that, or'
        : `cannot be used (${code}). Please`;
    throw new Refusal(
      `Port ${port} ${cause} choose another with --port. Saved reviews belong to the port that they were made on.`,
    );
  }
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${files.length > 0 ? `#open=${token}` : ''}`;
  print(`Plansift is at ${url}\nPress Ctrl+C to stop it.\n`);
  if (!values['no-open']) await openBrowser(url);
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  await open(url).catch(() => complain('No browser could be started. Open the URL yourself.'));
}
