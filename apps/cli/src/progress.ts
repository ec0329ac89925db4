import type { JobOptions, MessageParts } from '@beliefspace/core';

/** A stage that is over sooner gets no bar. */
const BAR_DELAY_MS = 1500;

/** Runs a job with its warnings, and a progress bar with the time left, on standard error. */
export async function withProgress<T>(
  word: (parts: MessageParts) => string,
  job: (options: JobOptions) => Promise<T>,
): Promise<T> {
  const { Format, SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({
    format: (options, { progress, eta, value }, { stage, first }) => {
      const left = value > first && Number.isFinite(eta) ? `, ${Format.TimeFormat(eta, options, 1)} left` : '';
      return `${stage} [${Format.BarFormat(progress, options)}] ${Math.floor(100 * progress)}%${left}`;
    },
    barsize: 20,
    etaBuffer: 50,
    noTTYOutput: true,
    notTTYSchedule: 15_000,
    clearOnComplete: true,
  });
  let latest = { stage: '', since: 0 };
  let shown: string | undefined;
  try {
    return await job({
      onWarning: (message, parts = [message]) => {
        bar.stop();
        shown = undefined;
        console.error(`warning: ${word(parts)}`);
      },
      onProgress: ({ stage, done, total }) => {
        if (stage !== latest.stage) latest = { stage, since: Date.now() };
        if (stage === shown) return bar.update(done);
        if (Date.now() - latest.since < BAR_DELAY_MS) return;
        bar.stop();
        bar.start(total, done, { stage, first: done });
        shown = stage;
      },
    });
  } finally {
    bar.stop();
  }
}
