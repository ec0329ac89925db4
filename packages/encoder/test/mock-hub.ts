import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach } from '@jest/globals';
import { folderOf } from './references.js';

export const COMMITS = { main: 'a'.repeat(40), v2: 'b'.repeat(40) };

const servers = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

export async function listen(handler) {
  const server = createServer(handler);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}` });
}

function fileAt(url) {
  const [, owner, kind, revision, name] = url.match(/\/([^/]+)\/([^/]+)\/resolve\/([^/]+)\/(.*)$/);
  const commit = COMMITS[revision] ?? Object.values(COMMITS).find((known) => known === revision);
  const path = join(folderOf(commit === COMMITS.v2 ? 'mpnet' : kind), name);
  return { owner, commit, name, bytes: existsSync(path) ? readFileSync(path) : undefined };
}

/**
 * Serves each fixture as `tiny/NAME`, as the hub does: it names the commit, and redirects to another host for weights.
 * At `v2` every model is the MPNet. `hub.intercept` may answer in their place, and then returns something.
 */
export async function mockHub() {
  const hub = { requests: [], intercept: undefined };
  const serve = (host, answer) =>
    listen((request, response) => {
      const seen = { host, headers: request.headers, ...fileAt(request.url) };
      hub.requests.push(seen);
      if (!hub.intercept?.(seen, response)) answer(seen, response, request.url);
    });
  const store = await serve('store', ({ bytes, headers }, response) => {
    const start = Number(/^bytes=(\d+)-$/.exec(headers.range)?.[1] ?? 0);
    response
      .writeHead(headers.range ? 206 : 200, { 'content-length': bytes.length - start })
      .end(bytes.subarray(start));
  });
  const { url } = await serve('hub', ({ owner, commit, name, bytes }, response, path) => {
    if (owner !== 'tiny') return response.writeHead(401, { 'x-error-code': 'RepoNotFound' }).end();
    if (!commit) return response.writeHead(404, { 'x-error-code': 'RevisionNotFound' }).end();
    response.setHeader('x-repo-commit', commit);
    if (!bytes) return response.writeHead(404, { 'x-error-code': 'EntryNotFound' }).end();
    if (name.endsWith('.json')) return response.end(bytes);
    const etag = `"${createHash('sha256').update(bytes).digest('hex')}"`;
    response
      .writeHead(302, { location: new URL(new URL(path, store.url).pathname, store.url).href, 'x-linked-etag': etag })
      .end();
  });
  return Object.assign(hub, { url });
}
