import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { InputError } from '@beliefspace/core';
import { getRequestListener } from '@hono/node-server';
import { isLoopback } from './http/access.js';
import { createApp, respond } from './http/app.js';
import type { Service } from './index.js';
import { type JobQueue, localQueue } from './jobs/queue.js';
import { createLogger, type Logger } from './log.js';
import { allowedModels } from './models.js';
import { Problem } from './problem.js';
import { Quick } from './quick/quick.js';
import { parseSettings, type ServerOptions, type Settings, serverSettings } from './settings.js';
import { DataFolder } from './store/folder.js';
import { unfinishedJobs } from './store/jobs.js';
import { sweep } from './store/removal.js';

const UPKEEP_MS = 5000;
const DRAIN_MS = 10_000;
/** Node's own five minutes would cut off a large upload. */
const REQUEST_TIMEOUT_MS = 3_600_000;

async function openQueue({ redis, jobs, threads }: Settings, folder: DataFolder, log: Logger): Promise<JobQueue> {
  if (!redis) return localQueue(jobs, { folder, log, threads });
  return (await import('./jobs/redis-queue.js')).RedisQueue.connect(redis, folder, log);
}

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  await once(server.listen(port, host), 'listening').catch(({ code }) => {
    throw new InputError(`Cannot listen on ${host}, port ${port} (${code}). Choose another --port or --host.`);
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
      `Other machines can reach ${settings.host}, so it needs a token. ` +
        'Set BELIEFSPACE_TOKEN, for example to the output of "openssl rand -hex 32".',
    );
  }
  const [models, folder] = [allowedModels(settings.model), new DataFolder(settings.data)];
  const [log, closing] = [createLogger(settings.logLevel), new AbortController()];
  const quick = new Quick({ root: folder.root, threads: settings.threads });
  const queue = await openQueue(settings, folder, log);
  const app = createApp({ settings, folder, models, queue, quick, log, closing: closing.signal });
  const errorHandler = (): Response => respond(new Problem(400, 'The URL or the Host is malformed.'));
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, getRequestListener(app.fetch, { errorHandler }));
  const url = await listen(server, settings).catch((error) => queue.close().then(() => Promise.reject(error)));

  // This brings jobs back after a restart, and after Redis has lost them.
  const upkeep = async (): Promise<void> => {
    try {
      for (const { id } of unfinishedJobs(folder)) queue.add(id);
      await sweep(folder);
    } catch (error) {
      log.error({ error }, 'upkeep broke');
    }
  };
  const timer = setInterval(upkeep, UPKEEP_MS);
  await upkeep();
  log.info({ url, queue: queue.kind }, 'listening');

  return {
    url,
    async close() {
      closing.abort();
      clearInterval(timer);
      await Promise.all([drain(server).then(() => quick.close()), queue.close()]);
      log.info('stopped');
    },
  };
}
