import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';

/** `.beliefspace-MACHINE.PID-UUID`, or without the owner as the first release named them. */
const WORK = /^\.beliefspace-(?:(\w+)\.(\d+)-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const [DRAFT, EARLIER] = ['draft', 'earlier'];
/** No output takes this long to write. It settles the cases in which the owner cannot be asked. */
const LONGEST_WRITE_MS = 3_600_000;

const machine = (): string => createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

/** The folder's entries, or none if it does not exist. */
export async function entriesOf(dir: string): Promise<string[]> {
  return readdir(dir).catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? [] : Promise.reject(error)));
}

/** Removes a work folder. What it holds of an earlier output, and no new output has replaced, goes back first. */
async function clear(work: string): Promise<void> {
  for (const name of await entriesOf(join(work, EARLIER))) {
    const [earlier, target] = [join(work, EARLIER, name), join(dirname(work), name)];
    if (!existsSync(target)) await rename(earlier, target);
    const present = await entriesOf(target);
    for (const entry of await entriesOf(earlier)) {
      if (!present.includes(entry)) await rename(join(earlier, entry), join(target, entry));
    }
  }
  await rm(work, { recursive: true, force: true });
}

function hasEnded(pid: number, wroteAt: number): boolean {
  // A restarted container gives the same id to a new process.
  if (pid === process.pid) return wroteAt < Date.now() - 1000 * process.uptime() - 2000;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Clears what this user's killed runs left in `folder`. A failure here must not cost the present run its output. */
export async function clearAbandoned(folder: string): Promise<void> {
  const clearIfAbandoned = async ([name, owner, pid]: RegExpExecArray): Promise<void> => {
    const work = join(folder, name);
    const status = await lstat(work);
    if (status.uid !== (process.getuid?.() ?? 0)) return;
    const isOld = Date.now() - status.mtimeMs > LONGEST_WRITE_MS;
    if (isOld || (owner === machine() && hasEnded(Number(pid), status.mtimeMs))) {
      await (status.isDirectory() ? clear(work) : rm(work));
    }
  };
  for (const name of await entriesOf(folder).catch(() => [])) {
    const match = WORK.exec(name);
    if (match) await clearIfAbandoned(match).catch(() => {});
  }
}

/**
 * Lends `use` a path for the draft of `target`, and one to which it may move an earlier folder. Both lie in a private
 * folder beside the target, since a rename is atomic only within one file system.
 */
export async function withDraft<T>(target: string, use: (draft: string, earlier: string) => Promise<T>): Promise<T> {
  const work = join(dirname(target), `.beliefspace-${machine()}.${process.pid}-${randomUUID()}`);
  await mkdir(work, { mode: 0o700 });
  try {
    await mkdir(join(work, EARLIER));
    return await use(join(work, DRAFT), join(work, EARLIER, basename(target)));
  } finally {
    await clear(work);
  }
}
