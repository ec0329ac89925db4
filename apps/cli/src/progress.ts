import type { JobOptions } from '@beliefspace/workflows';

/** Runs a job with its warnings, and a progress bar with the time left, on standard error. */
export async function withProgress<T>(job: (options: JobOptions) => Promise<T>): Promise<T> {
  const { SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({
    format: '{stage} [{bar}] {percentage}%, {eta_formatted} left',
    barsize: 20,
    etaBuffer: 50,
    noTTYOutput: true,
    notTTYSchedule: 15_000,
    clearOnComplete: true,
  });
  let current: string | undefined;
  try {
    return await job({
      onWarning: (message) => console.error(`warning: ${message}`),
      onProgress: ({ stage, done, total }) => {
        if (stage !== current) {
          bar.stop();
          bar.start(total, done, { stage });
          current = stage;
        }
        bar.update(done);
      },
    });
  } finally {
    bar.stop();
  }
}
