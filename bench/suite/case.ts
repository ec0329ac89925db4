import { serve } from '../api/server.js';
import { inRepository, type Measured, runCommand, runProgram, watch } from '../measure.js';
import type { Inputs } from './inputs.js';

/** One feature on one input, as each interface is asked for it. */
export interface Case {
  input: string;
  /** The entry of `@beliefspace/workflows`, its function, and the arguments. */
  package: [entry: string, name: string, ...args: unknown[]];
  command: string[];
  /** Gives the work to time. What it does before that, such as having a space loaded, is not timed. */
  api(url: string): Promise<() => Promise<unknown>>;
  peer?: { name: string; run(): Promise<Measured> };
}

export type Feature = (inputs: Inputs) => Promise<Case>;

export async function throughPackage(own: Case): Promise<Measured> {
  const script = inRepository('bench/suite/call.mjs');
  const { megabytes, result } = await runProgram([process.execPath, script, JSON.stringify(own.package)]);
  return { seconds: Number(result), megabytes };
}

export const throughCommand = ({ command }: Case): Promise<Measured> => runCommand(...command);

/** A new server each time, so that its peak memory is this case's. */
export async function throughApi({ api }: Case, model: string): Promise<Measured> {
  const { line: url, pid, stop } = await serve('--model', model);
  try {
    return await watch(pid, await api(url));
  } finally {
    await stop();
  }
}

const NOT_INSTALLED = /No module named \S+|there is no package called \S+|spawn \S+ ENOENT/;

/** The peer's figures, or what is missing to run it. */
export function throughPeer(peer: NonNullable<Case['peer']>): Promise<Measured | string> {
  return peer.run().catch((error: Error) => NOT_INSTALLED.exec(error.message)?.[0] ?? Promise.reject(error));
}
