import type { JobOptions } from '@beliefspace/core';
import { fitRivals } from '../model/specifications.js';
import { specifySurvey } from './survey.js';

// Only the table of the paper's specifications needs these fits, so they can run beside the rest of an analysis.
const FITS = { fitRivals, specifySurvey };

type Name = keyof typeof FITS;
type Inputs<Of extends Name> = [Parameters<(typeof FITS)[Of]>[0], Parameters<(typeof FITS)[Of]>[1]];
type Outcome<Of extends Name> = ReturnType<(typeof FITS)[Of]>;

/** It and its outcome survive `structuredClone`. */
export interface SideFit<Of extends Name = Name> {
  name: Of;
  inputs: Inputs<Of>;
}

/** Starts `runSideFit` elsewhere, such as on another thread, before it returns. */
export type SideRunner = (fit: SideFit) => Promise<unknown>;

export function runSideFit<Of extends Name>({ name, inputs }: SideFit<Of>, job?: JobOptions): Outcome<Of> {
  return (FITS[name] as (...all: unknown[]) => Outcome<Of>)(...inputs, job);
}

/**
 * Gives a function that waits for the fit's outcome. An error loses its class between threads, so a fit that failed
 * elsewhere runs again here, as does one that had no `runner`.
 */
export function startSideFit<Of extends Name>(
  fit: SideFit<Of>,
  runner: SideRunner | undefined,
  job: JobOptions,
): () => Promise<Outcome<Of>> {
  const elsewhere = runner?.(fit).catch(() => undefined) as Promise<Outcome<Of> | undefined> | undefined;
  let outcome: Outcome<Of> | undefined;
  return async () => {
    if (elsewhere) job.onProgress?.({ stage: "Comparing the paper's models", done: 0, total: 1 });
    outcome ??= (await elsewhere) ?? runSideFit(fit, job);
    return outcome;
  };
}
