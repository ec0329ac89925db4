import { type ChildProcess, fork } from 'node:child_process';
import type { Calls } from './child/calls.js';
import type { Reply, Request } from './child/main.js';
import { ownFile } from './own-file.js';

/** The process ended before it answered: it was killed, or ran out of memory. */
export class Crash extends Error {
  override readonly name = 'Crash';
}

export type Argument<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

interface Pending {
  resolve(value: never): void;
  reject(error: Error): void;
}

/**
 * A process that runs workflows. Unlike a thread, it can be stopped in the middle of native code, and a file that
 * exhausts its memory does not end the server.
 */
export class Subprocess {
  alive = true;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly pending = new Map<number, Pending>();
  private calls = 0;

  /** `onParts` hears which parts of its job the process waits for. */
  constructor(onParts?: (parts: number[]) => void) {
    // Its output is dropped, since a library's last words may quote the data.
    this.child = fork(ownFile('dist/child.js'), { execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    this.child.on('message', (reply: Reply) => {
      if ('parts' in reply) return onParts?.(reply.parts);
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

  call<Name extends keyof Calls>(name: Name, argument: Argument<Name>): Promise<Answer<Name>> {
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
