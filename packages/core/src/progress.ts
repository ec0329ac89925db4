/** How far one stage of a job has come. `done` and `total` count units of about equal cost. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** What every long job takes. */
export interface JobOptions {
  onProgress?: (progress: Progress) => void;
  /** Receives what the user should know although the job goes on. */
  onWarning?: (message: string) => void;
  /** Stops the job, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}
