import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { InputError, option } from '@beliefspace/core';
import { Jobs, startWorker as takeJobs } from '@beliefspace/jobs';
import { getRequestListener } from '@hono/node-server';
import { isLoopback } from './http/access.js';
import { createApp, respond } from './http/app.js';
import { createLogger } from './log.js';
import { Problem } from './problem.js';
import { Quick } from './quick/quick.js';
import {
  parseSettings,
  type ServerOptions,
  type Service,
  type Settings,
  serverSettings,
  type WorkerOptions,
  workerSettings,
} from './settings.js';

const DRAIN_MS = 10_000;
/** Node's own five minutes would cut off a large upload. */
const REQUEST_TIMEOUT_MS = 3_600_000;

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  await once(server.listen(port, host), 'listening').catch(({ code }) => {
    throw new InputError(
      `Cannot listen on ${host}, port ${port} (${code}). Choose another `,
      option('port'),
      ' or ',
      option('host'),
      '.',
    );
  });
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Stops listening, and gives open requests some time. */
async function drain(server: Server): Promise<void> {
  const timers = [
    setInterval(() => server.closeIdleConnections(), 50),
    setTimeout(() => server.closeAllConnections(), DRAIN_MS),
  ];
  await once(server.close(), 'close');
  timers.forEach(clearTimeout);
}

export async function startServer(options: ServerOptions): Promise<Service & { url: string }> {
  const settings = parseSettings(serverSettings, options);
  if (!settings.token && !isLoopback(settings.host)) {
    throw new InputError(
      `Other machines can reach ${settings.host}, so it needs a token. Set `,
      option('token'),
      ', for example to the output of "openssl rand -hex 32".',
    );
  }
  const log = createLogger(settings.logLevel);
  const jobs = await Jobs.open({ ...settings, log });
  const quick = new Quick({ root: jobs.folder.root, threads: settings.threads });
  const app = createApp({ settings, jobs, quick }, log);
  const errorHandler = (): Response => respond(new Problem(400, 'The URL or the Host is malformed.'));
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, getRequestListener(app.fetch, { errorHandler }));
  const url = await listen(server, settings).catch((error) => jobs.close().then(() => Promise.reject(error)));
  log.info({ url, queue: jobs.queue.kind }, 'listening');

  return {
    url,
    async close() {
      await Promise.all([drain(server).then(() => quick.close()), jobs.close()]);
      log.info('stopped');
    },
  };
}

export async function startWorker(options: WorkerOptions): Promise<Service> {
  const settings = parseSettings(workerSettings, options);
  return takeJobs({ ...settings, log: createLogger(settings.logLevel) });
}
