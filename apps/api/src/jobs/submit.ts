import PQueue from 'p-queue';
import type { Api } from '../http/api.js';
import type { AllowedModel } from '../models.js';
import { Problem, tooBusy } from '../problem.js';
import type { JobRequest } from '../schemas/jobs.js';
import { inputPaths } from '../store/inputs.js';
import { addJob, type StoredJob, unfinishedJobs } from '../store/jobs.js';

function modelOf(request: JobRequest, models: AllowedModel[]): AllowedModel | undefined {
  if (request.kind !== 'train' && request.kind !== 'evaluate') return undefined;
  if (request.model === undefined) return request.kind === 'train' && request.vectors ? undefined : models[0];
  const model = models.find(({ name }) => name === request.model);
  if (model) return model;
  throw new Problem(403, 'That model is not allowed here. Leave it out, or name one that GET /models lists.');
}

/** Gives the function that accepts a job. An accepted job is on disk. */
export function submitter({ folder, models, queue, settings }: Api): (request: JobRequest) => Promise<StoredJob> {
  // One at a time, so that a burst cannot overshoot the cap.
  const turns = new PQueue({ concurrency: 1 });
  const accept = async (request: JobRequest): Promise<StoredJob> => {
    const model = modelOf(request, models);
    inputPaths(folder, request);
    if (unfinishedJobs(folder).length >= settings.maxQueue)
      throw tooBusy(`${settings.maxQueue} jobs are unfinished, which is the limit. Wait, or cancel one.`);
    const job = await addJob(folder, request, model);
    try {
      // An input may have been deleted while the job was written.
      inputPaths(folder, request);
    } catch (error) {
      await folder.remove('jobs', job.id);
      throw error;
    }
    queue.add(job.id);
    return job;
  };
  return (request) => turns.add(() => accept(request), { throwOnTimeout: true });
}
