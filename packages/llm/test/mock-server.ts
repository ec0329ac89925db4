import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';

const servers = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** An endpoint on loopback. `respond` returns a reply's text, a status, or a function that writes the response. */
export async function mockEndpoint(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const prompt = body.messages[0].content;
    requests.push({ path: request.url, headers: request.headers, body, prompt });
    const reply = respond(prompt, requests.length, body);
    if (typeof reply === 'function') return reply(response);
    const isError = typeof reply === 'number';
    response.writeHead(isError ? reply : 200, { 'content-type': 'application/json', 'retry-after-ms': '1' });
    const error = { message: `refused ${request.headers.authorization}` };
    response.end(JSON.stringify(isError ? { error } : { choices: [{ message: { content: reply } }] }));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/v1`, model: 'mock', requests };
}

export const replyWith = (status, body) => (response) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
