import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ROOT } from '../../scripts/workspaces.js';
import { scratch } from './shell.js';

const TINY_MODELS = join(ROOT, 'packages/encoder/test/fixtures');
const REPLY = JSON.stringify({ choices: [{ message: { content: 'Yes, I agree' } }] });

const server = createServer((request, response) => {
  if (request.method === 'POST') return response.setHeader('content-type', 'application/json').end(REPLY);
  const [id, name = ''] = request.url.split(/\/resolve\/[^/]+\//);
  const file = join(TINY_MODELS, /deberta/i.test(id) ? 'deberta-nli' : 'bert', name);
  return name && existsSync(file) ? createReadStream(file).pipe(response) : response.writeHead(404).end();
});
await once(server.listen(0, '127.0.0.1').unref(), 'listening');
const address = `127.0.0.1:${server.address().port}`;

/** Real encoders would take too long to train here, so every model id downloads a tiny model with random weights. */
export const tinyHub = {
  HF_ENDPOINT: `http://${address}`,
  HF_HOME: scratch(),
  HF_TOKEN: undefined,
  HF_HUB_OFFLINE: undefined,
};

/** Points an example's language model at a mock, which agrees with everything. */
export const withMockLanguageModel = (code: string): string => code.replaceAll('127.0.0.1:8080', address);
