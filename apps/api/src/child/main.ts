import { type Calls, calls } from './calls.js';

export interface Request {
  id: number;
  name: keyof Calls;
  argument: unknown;
}

export type Reply = { id: number; value?: unknown; error?: object } | { parts: number[] };

process.on('message', async ({ id, name, argument }: Request) => {
  let reply: Reply;
  try {
    reply = { id, value: await calls[name](argument as never) };
  } catch (error) {
    const { name, message, stack, code, parts } = Object(error);
    reply = { id, error: { name, message, stack, code, parts } };
  }
  process.send?.(reply);
});

// Ctrl-C reaches every process of the group, but the parent decides when this one stops.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
