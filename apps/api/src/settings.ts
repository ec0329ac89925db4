import { InputError, option } from '@beliefspace/core';
import { z } from 'zod';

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

/** The options of `beliefspace worker`, in camel case. */
export type WorkerOptions = z.input<typeof workerSettings>;
/** The options of `beliefspace serve`, in camel case, and the `token` that requests must send. */
export type ServerOptions = z.input<typeof serverSettings>;
export type Settings = z.output<typeof serverSettings>;

export function parseSettings<T>(schema: z.ZodType<T>, options: ServerOptions): T {
  const { data, error } = schema.safeParse(options);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(option(String(path[0])), `: ${message}.`);
}
