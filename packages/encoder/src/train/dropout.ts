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
  feeds(shapes: Packed['shapes'], step: number): Promise<Record<string, Tensor>>;
}

/**
 * Dropout whose masks are graph inputs. Each is a window, at a random offset, on one long run of Bernoulli draws:
 * fresh draws for every element would cost a tenth of a step, and a window costs nothing. Given `upload`, the run is
 * sent to the device once, and the graph cuts the same windows there.
 */
export function dropoutMasks(
  g: Graph,
  config: Config,
  seed: number,
  upload?: (tensor: Tensor) => Promise<Tensor>,
): DropoutMasks {
  const rates = { hidden: config.hidden_dropout_prob, attention: config.attention_probs_dropout_prob };
  const sites: (keyof typeof rates)[] = [];
  const runs = new Map<number, Tensor>();

  const runOf = async (rate: number, length: number): Promise<Tensor> => {
    let run = runs.get(rate);
    if (!run || run.size < length) {
      const random = createRandom(seed);
      run = new Tensor(new Float32Array(2 * length).map(() => (random.uniform() < rate ? 0 : 1 / (1 - rate))));
      if (upload) run = await upload(run);
      runs.set(rate, run);
    }
    return run;
  };

  return {
    apply(x, site) {
      if (rates[site] === 0) return x;
      const name = `dropout${sites.push(site) - 1}`;
      const given = g.input(name, 'float32');
      if (!upload) return multiply(g, x, given);
      const window = g.op('Slice', [
        given,
        g.input(`${name}:start`, 'int64', [1]),
        g.input(`${name}:end`, 'int64', [1]),
      ]);
      return multiply(g, x, g.op('Reshape', [window, g.op('Shape', [x])]));
    },
    async feeds(shapes, step) {
      const random = createRandom(seed, step);
      const feeds: Record<string, Tensor> = {};
      for (const [index, site] of sites.entries()) {
        const [name, size, start] = [`dropout${index}`, shapes[site].reduce((a, b) => a * b), random.integer(OFFSETS)];
        const run = await runOf(rates[site], OFFSETS + size);
        feeds[name] = upload ? run : new Tensor((run.data as Float32Array).subarray(start, start + size), shapes[site]);
        feeds[`${name}:start`] = new Tensor('int64', [start]);
        feeds[`${name}:end`] = new Tensor('int64', [start + size]);
      }
      return feeds;
    },
  };
}
