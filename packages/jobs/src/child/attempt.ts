import type { StoredJob } from '../store/jobs.js';

/** One process's try at a job. */
export interface Attempt {
  job: StoredJob;
  /** For each option that holds an id. */
  paths: Record<string, string>;
  root: string;
  /** Shared by all attempts. */
  work: string;
  /** This attempt's own folder within `work`, which the parent publishes if it succeeds. */
  draft: string;
  threads?: number;
  /** Whether folds and blocks go to the workers, or run here. */
  spread: boolean;
}
