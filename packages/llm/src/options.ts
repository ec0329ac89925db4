import { InputError, type JobOptions, option } from '@beliefspace/core';

/** An OpenAI-compatible endpoint, and how to use it. There is no default host, and nothing is read from the environment. */
export interface LanguageModel extends JobOptions {
  /** The base URL, such as `http://127.0.0.1:8080/v1`. */
  url: string;
  model: string;
  /** Sent as a bearer token. Default: none. */
  key?: string;
  /** A folder that keeps each reply as it comes, so that a stopped run goes on where it was. Default: no cache. */
  cache?: string;
  /** Requests at a time, from 1. Default: 4. */
  concurrency?: number;
  /** Further tries after a lost connection, a rate limit or a server error. Default: 4. */
  retries?: number;
}

export function assertCount(name: string, value: number, least: number): void {
  if (Number.isInteger(value) && value >= least) return;
  throw new InputError('Give ', option(name), ` as a whole number of ${least} or more.`);
}
