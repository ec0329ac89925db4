import type { ServerOptions, Service, WorkerOptions } from './settings.js';

export { defineServe, defineWorker } from './commands.js';
export type { ServerOptions, Service, WorkerOptions };

// Both load lazily, so that the command line's --help does not pay for them.

/** Starts the API. */
export async function startServer(options: ServerOptions = {}): Promise<Service & { url: string }> {
  return (await import('./server.js')).startServer(options);
}

/** Takes jobs from Redis, for the servers that share its data folder. */
export async function startWorker(options: WorkerOptions): Promise<Service> {
  return (await import('./server.js')).startWorker(options);
}
