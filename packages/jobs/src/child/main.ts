import { answerCalls } from '../subprocess.js';
import { runJob, runPart, stopJob } from './job.js';
import { countParts } from './parts.js';

const calls = { runJob, runPart, stopJob, countParts };

export type JobCalls = typeof calls;

answerCalls(calls);
