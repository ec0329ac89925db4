import { answerCalls } from '@beliefspace/jobs';
import { calls } from './calls.js';

answerCalls(calls);
