import { mean } from '@beliefspace/stats';

/** What one run shows, by name: one test, many, or none. */
export type Outcomes = Record<string, boolean | boolean[] | undefined>;

export const rejects = (test?: { p: number } | null): boolean | undefined => (test ? test.p <= 0.05 : undefined);

/** Runs a case, and prints the share of each outcome that is true. */
export async function printRates(name: string, runs: number, once: (run: number) => Promise<Outcomes>): Promise<void> {
  const all: Outcomes[] = [];
  for (let run = 0; run < runs; run++) all.push(await once(run));
  const rates = Object.keys(all[0]).flatMap((key) => {
    const values = all.flatMap((own) => own[key] ?? []).map(Number);
    return values.length > 0 ? `${key} ${(100 * mean(values)).toFixed(1)}%` : [];
  });
  console.log(`${name}: ${rates.join('; ')}`);
}
