/** Serves the built app, and the command's files to whoever knows the token. */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import sirv from 'sirv';
import type { InputFile } from '../core/model/input';
import { SITE_POLICY } from '../core/base/site-policy';

const HEADERS = {
  'Content-Security-Policy': `${SITE_POLICY}; frame-ancestors 'none'`,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

export function createAppServer(siteFolder: string, files: InputFile[]): { server: Server; token: string } {
  const token = randomBytes(16).toString('hex');
  const inputs = new Map<string, string | Uint8Array>(files.map(({ bytes }, index) => [String(index), bytes]));
  inputs.set('files.json', JSON.stringify(files.map(({ name }) => name)));
  const site = sirv(siteFolder, {
    etag: true,
    setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache'),
  });

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (!isOwnHost(request)) return answer(response, 403, 'Plansift answers only to 127.0.0.1 and localhost.');
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return answer(response, 405, 'Plansift only serves files.');
    const [, offered, name = ''] = /^\/input\/([\da-f]{32})\/([\w.]+)$/.exec(request.url ?? '') ?? [];
    const input = offered && timingSafeEqual(Buffer.from(offered), Buffer.from(token)) ? inputs.get(name) : undefined;
    if (input === undefined) return site(request, response, () => answer(response, 404, 'Not found.'));
    answer(response, 200, input, name === 'files.json' ? 'application/json' : 'application/octet-stream');
  });
  return { server, token };
}

/** Another site can point its own name at 127.0.0.1, but the browser then sends that name. */
function isOwnHost({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? '');
}

/** A plan holds secrets, so it stays out of the browser's cache. */
function answer(response: ServerResponse, status: number, body: string | Uint8Array, type = 'text/plain'): void {
  response.writeHead(status, {
    'Content-Type': type,
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-store',
  });
  response.end(body);
}
