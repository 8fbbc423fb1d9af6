/** Reviews that someone else made: in a link, or published beside the app. */
import { refuseIfTooLarge } from '../core/base/limits';
import { readFiles } from '../core/read';
import { Refusal } from '../core/base/refusal';
import { unpackLink } from '../core/report/link';
import { openReview } from '../core/review/open';
import type { Review } from '../core/model/review';

export type Received = { packed: string } | { path: string; site: string };

export async function receive(received: Received): Promise<Review> {
  if ('packed' in received) return unpackLink(received.packed);
  const reading = readFiles([{ name: 'The linked file', bytes: await download(received.path, received.site) }]);
  if (reading.kind === 'review') return openReview(reading.document);
  throw new Refusal(
    'The linked file is not a Review. A plan or a state holds secrets, so take it off the site, and publish the output of `plansift review --format json` instead.',
  );
}

async function download(path: string, site: string): Promise<Uint8Array> {
  const url = URL.canParse(path, site) ? new URL(path, site) : undefined;
  if (url?.origin !== new URL(site).origin || !url.protocol.startsWith('http')) {
    throw new Refusal(
      'This link names a file on another site. Plansift opens only Reviews on the same origin as itself.',
    );
  }
  const unreachable = (cause: string): never => {
    throw new Refusal(`The linked Review could not be fetched (${cause}). Check the link and the connection.`);
  };
  const response = await fetch(url, { mode: 'same-origin', cache: 'no-cache' }).catch(() => unreachable('no answer'));
  if (!response.ok) unreachable(`HTTP ${response.status}`);
  refuseIfTooLarge('The linked file', Number(response.headers.get('Content-Length')));
  // A compressed or chunked answer does not tell its size beforehand.
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      refuseIfTooLarge('The linked file', (size += chunk.length));
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counted)).arrayBuffer().catch(() => {
    refuseIfTooLarge('The linked file', size);
    return unreachable('cut off');
  });
  return new Uint8Array(bytes);
}
