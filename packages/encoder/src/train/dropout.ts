import { createRandom } from '@beliefspace/stats';
import { Tensor } from 'onnxruntime-common';
import type { Graph } from '../graph/graph.js';
import { multiply } from '../graph/operations.js';
import type { Config } from '../model/config.js';
import type { Packed } from '../run/packing.js';
import type { Dropout } from '../run/transformer.js';

/** The number of places at which a mask can begin. */
const OFFSETS = 2 ** 20;

export interface DropoutMasks {
  apply: Dropout;
  /** The masks of one step. They depend on the seed and the step alone, so a resumed run draws the same. */
  feeds(shapes: Packed['shapes'], step: number): Record<string, Tensor>;
}

/**
 * Dropout whose masks are graph inputs. Each is a window, at a random offset, on one long run of Bernoulli draws:
 * fresh draws for every element would cost a tenth of a step, and a window costs nothing.
 */
export function dropoutMasks(g: Graph, config: Config, seed: number): DropoutMasks {
  const rates = { hidden: config.hidden_dropout_prob, attention: config.attention_probs_dropout_prob };
  const sites: (keyof typeof rates)[] = [];
  const runs = new Map<number, Float32Array>();

  const runOf = (rate: number, length: number): Float32Array => {
    let run = runs.get(rate);
    if (!run || run.length < length) {
      const random = createRandom(seed);
      run = new Float32Array(2 * length).map(() => (random.uniform() < rate ? 0 : 1 / (1 - rate)));
      runs.set(rate, run);
    }
    return run;
  };

  return {
    apply: (x, site) => (rates[site] > 0 ? multiply(g, x, g.input(`dropout${sites.push(site) - 1}`, 'float32')) : x),
    feeds(shapes, step) {
      const random = createRandom(seed, step);
      return Object.fromEntries(
        sites.map((site, index) => {
          const size = shapes[site].reduce((a, b) => a * b);
          const offset = random.integer(OFFSETS);
          const mask = runOf(rates[site], OFFSETS + size).subarray(offset, offset + size);
          return [`dropout${index}`, new Tensor('float32', mask, shapes[site])];
        }),
      );
    },
  };
}
