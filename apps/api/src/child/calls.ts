import type { CheckRequest } from '../schemas/datasets.js';
import { runJob, runPart, stopJob } from './job.js';
import { quickCalls } from './quick.js';

async function check({ path, request }: { path: string; request: CheckRequest }): Promise<object> {
  return (await import('@beliefspace/workflows/check')).check(path, request);
}

/** All that a subprocess can be asked. Workflows load lazily, so that each process holds only what it uses. */
export const calls = { ...quickCalls, check, runJob, runPart, stopJob };

export type Calls = typeof calls;
