import { constants } from 'node:os';
import { InputError, isInputError } from '@beliefspace/core';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path',
  ENOTDIR: 'a part of the path is a file, not a folder. Check the path',
  EEXIST: 'a part of the path is a file, not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission is denied. Check its owner and mode',
  EPERM: 'permission is denied. Check that no other program holds it open',
  EROFS: 'the disk is read-only. Choose another place',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your disk quota is used up. Free some space',
  EFBIG: 'the file is larger than this disk or `ulimit -f` allows. Choose another place, or raise the limit',
  EIO: 'the disk reports a fault. Check that it is still connected',
  EBUSY: 'another program holds it open. Close it there',
  ELOOP: 'its links lead in a circle. Check the path',
  ENAMETOOLONG: 'the name is too long. Choose a shorter one',
};

/** Turns a file-system error that the user can mend into an `InputError`. Other errors are returned as they are. */
export function explainFileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  const { code = '', errno } = (error ?? {}) as NodeJS.ErrnoException;
  // Node 20 has no name for an exceeded quota, and gives its number.
  const cause = CAUSES[errno === -constants.errno.EDQUOT ? 'EDQUOT' : code];
  return cause ? new InputError(`Cannot ${action} ${path}: ${cause}.`) : error;
}

/** Words whatever a format's library threw while it read the file. */
export function explainDamage(error: unknown, path: string, format: string): unknown {
  const explained = explainFileError(error, 'read', path);
  if (isInputError(explained)) return explained;
  const detail = error instanceof Error ? error.message : String(error);
  return new InputError(
    `${path} is cut short, damaged or not ${format} (${detail.slice(0, 120)}). Export or download it again.`,
  );
}
