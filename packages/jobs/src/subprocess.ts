import { type ChildProcess, fork } from 'node:child_process';

/** The process ended before it answered: it was killed, or ran out of memory. */
export class Crash extends Error {
  override readonly name = 'Crash';
}

/** What a subprocess can be asked: functions of one argument, which travels as JSON. */
export type Calls = Record<string, (argument: never) => unknown>;

interface Request {
  id: number;
  name: string;
  argument: unknown;
}

type Reply = { id: number; value?: unknown; error?: object } | { notice: never };

interface Pending {
  resolve(value: never): void;
  reject(error: Error): void;
}

/**
 * A process that runs workflows. Unlike a thread, it can be stopped in the middle of native code, and a file that
 * exhausts its memory does not end the server.
 */
export class Subprocess<Own extends Calls> {
  alive = true;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly pending = new Map<number, Pending>();
  private calls = 0;

  /** `program` must call `answerCalls`. `onNotice` hears what it sends unasked. */
  constructor(program: URL, onNotice?: (notice: never) => void) {
    // Its output is dropped, since a library's last words may quote the data.
    this.child = fork(program, { execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    this.child.on('message', (reply: Reply) => {
      if ('notice' in reply) return onNotice?.(reply.notice);
      const call = this.pending.get(reply.id);
      this.pending.delete(reply.id);
      if (reply.error) call?.reject(Object.assign(new Error(), reply.error));
      else call?.resolve(reply.value as never);
    });
    this.ended = new Promise((resolve) => {
      const end = (): void => {
        this.alive = false;
        const code = this.child.signalCode ?? this.child.exitCode;
        for (const { reject } of this.pending.values()) reject(Object.assign(new Crash(), { code }));
        this.pending.clear();
        resolve();
      };
      this.child.once('exit', end).on('error', end);
    });
  }

  call<Name extends keyof Own & string>(
    name: Name,
    argument: Parameters<Own[Name]>[0],
  ): Promise<Awaited<ReturnType<Own[Name]>>> {
    return new Promise((resolve, reject) => {
      if (!this.alive) throw new Crash();
      const request: Request = { id: ++this.calls, name, argument };
      this.pending.set(request.id, { resolve, reject });
      // A failed send means that the process is ending, which rejects the call.
      this.child.send(request, () => {});
    });
  }

  kill(): Promise<void> {
    this.alive = false;
    this.child.kill('SIGKILL');
    return this.ended;
  }
}

/** The other end of a `Subprocess`. */
export function answerCalls(calls: Calls): void {
  process.on('message', async ({ id, name, argument }: Request) => {
    try {
      process.send?.({ id, value: await calls[name](argument as never) } satisfies Reply);
    } catch (error) {
      const { name, message, stack, code, parts, draft } = Object(error);
      process.send?.({ id, error: { name, message, stack, code, parts, draft } } satisfies Reply);
    }
  });
  // Ctrl-C reaches every process of the group, but the parent decides when this one stops.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
}
