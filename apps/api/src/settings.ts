import { InputError, option } from '@beliefspace/core';
import { z } from 'zod';

export interface WorkerOptions {
  /** Such as `redis://127.0.0.1:6379`. */
  redis: string;
  /** The data folder. Default: `beliefspace-data`. */
  data?: string;
  /** Jobs that this process runs at a time. Default: 1. */
  jobs?: number;
  /** For each job and for embedding. Default: one per core. */
  threads?: number;
  /** Of the JSON lines on standard error. Default: `info`. */
  logLevel?: 'info' | 'warn' | 'error' | 'silent';
}

export interface ServerOptions extends Partial<WorkerOptions> {
  /** 0 picks a free one. Default: 8787. */
  port?: number;
  /** Default: `127.0.0.1`. Any address but loopback needs `token`. */
  host?: string;
  /** What requests must send as `Authorization: Bearer`. At least 16 characters. */
  token?: string;
  /** Hugging Face ids or folders that jobs may use, the default first. Default: the built-in choice alone. */
  model?: string[];
  /** Web apps whose pages may call the API, such as `https://app.example.org`. */
  origin?: string[];
  /** Megabytes of one data set. Default: 2,000. */
  maxUpload?: number;
  /** The most unfinished jobs. Default: 100. */
  maxQueue?: number;
}

export interface Service {
  /** Lets open requests finish, and leaves unfinished jobs for the next start or another worker. */
  close(): Promise<void>;
}

export const workerSettings = z.object({
  redis: z.url({ protocol: /^rediss?$/, error: 'Give a URL such as redis://127.0.0.1:6379' }),
  data: z.string().min(1).default('beliefspace-data'),
  jobs: z.int().min(1).default(1),
  threads: z.int().min(1).max(1024).optional(),
  logLevel: z.enum(['info', 'warn', 'error', 'silent']).default('info'),
});

const origin = z
  .url({ protocol: /^https?$/, error: 'Give a URL such as https://app.example.org' })
  .transform((url) => new URL(url).origin);

export const serverSettings = workerSettings.partial({ redis: true }).extend({
  port: z.int().min(0).max(65_535).default(8787),
  host: z.string().min(1).default('127.0.0.1'),
  token: z
    .string()
    .regex(/^[!-~]{16,}$/, 'Give 16 or more ASCII characters without spaces, such as from "openssl rand -hex 32"')
    .optional(),
  model: z.array(z.string().min(1)).default([]),
  origin: z.array(origin).default([]),
  maxUpload: z.number().positive().default(2000),
  maxQueue: z.int().min(1).default(100),
});

export type Settings = z.output<typeof serverSettings>;

export function parseSettings<T>(schema: z.ZodType<T>, options: ServerOptions): T {
  const { data, error } = schema.safeParse(options);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(option(String(path[0])), `: ${message}.`);
}
