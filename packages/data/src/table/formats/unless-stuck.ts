import { createContext, Script } from 'node:vm';

/** Many times what a sound file needs. */
const LEAST_MS = 3000;
const MS_PER_UNIT = 1e-3;

const call = new Script('work()');
const context = createContext();

/**
 * Runs a decoder, and throws if it uses far more processor time than `size` bytes and values can need. Arrow's and
 * Parquet's libraries trust the lengths in a file, and a damaged one sends them round for ever. `work` may run again.
 */
export function unlessStuck<T>(size: number, work: () => T): T {
  const allowed = LEAST_MS + Math.ceil(MS_PER_UNIT * size);
  const start = process.cpuUsage();
  for (let timeout = allowed; ; timeout *= 2) {
    try {
      context.work = work;
      return call.runInContext(context, { timeout, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      // The timeout counts the clock's time, of which a busy machine may have given this process little.
      if (process.cpuUsage(start).user / 1000 > allowed / 2) throw new Error('decoding it does not end');
    } finally {
      context.work = undefined;
    }
  }
}
