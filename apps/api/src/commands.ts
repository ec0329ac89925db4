import { asFlags } from '@beliefspace/workflows/options';
import type { Command } from 'commander';
import type { ServerOptions, Service, WorkerOptions } from './settings.js';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The settings' schema checks the range. */
const number = (text: string): number => (text.trim() ? Number(text) : Number.NaN);

function addSharedOptions(command: Command): Command {
  return command
    .option('--data <dir>', 'where uploads, jobs and results are kept (default: beliefspace-data)')
    .option('--jobs <n>', 'jobs that this process runs at a time (default: 1)', number)
    .option('--threads <n>', 'for each job and for embedding (default: one per core)', number)
    .option('--log-level <level>', 'info, warn, error or silent (default: info)');
}

/** Starts a service, and closes it on a signal. */
async function keep<Started extends Service>(command: Command, starting: Promise<Started>): Promise<Started> {
  const service = await starting.catch((error) => {
    if (error?.name === 'InputError')
      command.error(`error: ${asFlags(error.parts).replace('--token', 'BELIEFSPACE_TOKEN')}`);
    throw error;
  });
  const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  void signalled.then(() => service.close()).then(() => process.exit());
  return service;
}

/** Makes `command` the one that starts the server. */
export function defineServe(command: Command): void {
  command
    .description('serve the HTTP API and its page')
    .option('--port <n>', '0 picks a free one (default: 8787)', number)
    .option('--host <address>', 'any but loopback needs a token in $BELIEFSPACE_TOKEN (default: 127.0.0.1)')
    .option('--redis <url>', 'leave jobs to "worker" processes, such as redis://127.0.0.1:6379')
    .option('--model <id-or-folder>', 'an encoder that jobs may use; repeat it, the default first', repeated)
    .option('--origin <url>', 'a web app whose pages may call the API; repeat it for more', repeated)
    .option('--max-upload <megabytes>', 'of one data set (default: 2000)', number)
    .option('--max-queue <n>', 'the most unfinished jobs (default: 100)', number);
  addSharedOptions(command).action(async (options: ServerOptions) => {
    const { startServer } = await import('./server.js');
    const token = process.env.BELIEFSPACE_TOKEN || undefined;
    console.log((await keep(command, startServer({ ...options, token }))).url);
  });
}

/** Makes `command` the one that starts a worker. */
export function defineWorker(command: Command): void {
  command
    .description('run the jobs of a server that was started with --redis')
    .requiredOption('--redis <url>', "the server's Redis");
  addSharedOptions(command).action(async (options: WorkerOptions) => {
    const { startWorker } = await import('./server.js');
    await keep(command, startWorker(options));
  });
}
