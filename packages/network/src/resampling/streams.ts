/** The streams of random numbers under one seed. */
export const STREAMS = { resample: 1, networks: 2, nullExperiment: 3, groups: 4, ising: 5, planning: 6 } as const;
