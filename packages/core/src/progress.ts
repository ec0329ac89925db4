import { type MessageParts, wordMessage } from '@beliefspace/stats';

/** How far one stage of a job has come. `done` and `total` count units of about equal cost. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** What every long job takes. */
export interface JobOptions {
  onProgress?: (progress: Progress) => void;
  /** Receives what the user should know although the job goes on. `parts` come with a message that names an option. */
  onWarning?: (message: string, parts?: MessageParts) => void;
  /** Stops the job, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Gives a warning that names an option, as an `InputError` does. */
export function warn({ onWarning }: JobOptions, ...parts: MessageParts): void {
  onWarning?.(wordMessage(parts), parts);
}
