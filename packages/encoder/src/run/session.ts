import { availableParallelism } from 'node:os';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Graph } from '../graph/graph.js';

export interface RuntimeOptions {
  /** Threads for the arithmetic. Default, and at most: one per core. */
  threads?: number;
}

export function createSession(
  g: Graph,
  { threads = availableParallelism() }: RuntimeOptions,
): Promise<InferenceSession> {
  return InferenceSession.create(g.serialize(), {
    intraOpNumThreads: Math.min(threads, availableParallelism()),
    // Every batch has another shape, so a memory plan would never be used again.
    enableMemPattern: false,
    logSeverityLevel: 3,
    // A thread that spins while it waits is ruinous as soon as another program wants the core.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
}

export interface Input {
  shape: readonly number[];
  data: Float32Array | Int32Array;
}

/** Wraps named arrays for the runtime, without copying them. */
export function toTensors(inputs: Iterable<[string, Input]>): Record<string, Tensor> {
  const wrap = ({ data, shape }: Input): Tensor =>
    data instanceof Int32Array ? new Tensor('int32', data, shape) : new Tensor('float32', data, shape);
  return Object.fromEntries(Array.from(inputs, ([name, input]) => [name, wrap(input)]));
}
