import type { IncomingMessage } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { Problem } from '../problem.js';

const MOST_BYTES = 2_000_000;
const decoder = new TextDecoder('utf-8', { fatal: true });

const tooLarge = (): Problem =>
  new Problem(413, `The body is over ${MOST_BYTES} bytes. Split the request.`, { connection: 'close' });

function readBytes(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MOST_BYTES) reject(tooLarge());
      else chunks.push(chunk);
    });
    incoming.on('end', () => resolve(Buffer.concat(chunks)));
    incoming.on('error', () => reject(new Problem(400, 'The request was cut short.')));
  });
}

/**
 * Reads every body but an upload, for the validators. Hono would build a web `Request` with a stream for each, which
 * costs more than a prediction and leaves garbage that only full collections free.
 */
export const readBody: MiddlewareHandler<{ Bindings: HttpBindings }> = async ({ req, env: { incoming } }, next) => {
  const { 'content-length': length, 'content-type': type = '', 'transfer-encoding': chunked } = incoming.headers;
  if (req.path === '/datasets' || !(Number(length) > 0 || chunked)) return next();
  if (Number(length) > MOST_BYTES) throw tooLarge();
  if (!/^application\/json(; ?charset="?utf-8"?)?$/i.test(type))
    throw new Problem(415, 'Send the body as application/json, in UTF-8.');
  const bytes = await readBytes(incoming);
  // Decoded when the validator asks, so that it answers bad UTF-8 as it does bad JSON.
  req.json = async () => JSON.parse(decoder.decode(bytes));
  return next();
};
