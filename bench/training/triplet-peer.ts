import { type Vectors, vectorAt } from '@beliefspace/core';
import type { VoterSimulationOptions } from '@beliefspace/data';
import { euclideanDistance } from '@beliefspace/geometry';
import { type Triplets, tripletAccuracy } from '@beliefspace/triplets';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { runPeer } from '../measure.js';

/** Debate.org's proportions: 40,000 people and 190,000 votes to 60,000 statements. */
export function debateShape(statements: number): VoterSimulationOptions {
  const [people, votes] = [4 / 6, 19 / 6].map((share) => Math.round(share * statements));
  return { statements, people, votes, longTailed: true };
}

export function accuracyIn(beliefs: Vectors, triplets: Triplets): number {
  return tripletAccuracy(triplets, (a, b) => euclideanDistance(vectorAt(beliefs, a), vectorAt(beliefs, b)));
}

interface Timing {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

/** Trains sentence-transformers on the first `rows` triplets. Only a run on all of them gives its vectors. */
export async function trainPeer(
  texts: string[],
  triplets: Triplets,
  { rows = Infinity, epochs = 1, batch = 32, bfloat16 = false } = {},
): Promise<Timing & { beliefs: Vectors }> {
  const columns = Object.entries(triplets).map(([name, column]) => [name, [...column.subarray(0, rows)]]);
  const settings = { model: DEFAULT_MODEL, epochs, batch, bfloat16, embed: rows === Infinity };
  const request = { ...settings, texts, triplets: Object.fromEntries(columns) };
  const { vectors, ...timing } = await runPeer<Timing & { vectors: number[] }>('training/epoch.py', request);
  const beliefs = { count: texts.length, dimensions: vectors.length / texts.length, values: new Float32Array(vectors) };
  return { ...timing, beliefs };
}
