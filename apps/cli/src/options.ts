import { InvalidArgumentError, Option } from 'commander';

/** A parser for whole numbers of at least `least`. */
export function integer(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) >= 2 ** 31) {
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${2 ** 31 - 1}.`);
    }
    return Number(text);
  };
}

/** Parses a finite number. The workflow checks its range. */
export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

export const jsonOption = (): Option => new Option('--json', 'print one JSON value');

export const seedOption = (): Option =>
  new Option('--seed <n>', 'fixes all randomness').argParser(integer(0)).default(1);

export const overwriteOption = (): Option => new Option('--overwrite', 'replace an earlier result at --out');

export const deviceOption = (): Option =>
  new Option('--device <name>', 'where the encoder runs').choices(['cpu', 'webgpu', 'cuda']).default('cpu');

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'threads for the encoder (default: one per core)').argParser(integer(1));
