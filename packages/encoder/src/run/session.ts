import { availableParallelism } from 'node:os';
import { InputError, option } from '@beliefspace/core';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Graph } from '../graph/graph.js';

const REMEDIES = {
  webgpu: 'It needs a GPU with a Vulkan, Direct3D 12 or Metal driver.',
  cuda: "It needs an NVIDIA GPU, CUDA, and the files that onnxruntime-node's install script downloads.",
};

export interface RuntimeOptions {
  /** Threads for the arithmetic. Default, and at most: one per core. */
  threads?: number;
  /** Where the graph runs. A device that is absent is an error. Default `cpu`. */
  device?: 'cpu' | keyof typeof REMEDIES;
}

/** Under WebGPU, the outputs named in `resident` stay on the device. */
export async function createSession(
  g: Graph,
  { threads = Infinity, device = 'cpu' }: RuntimeOptions,
  resident: readonly string[] = [],
): Promise<InferenceSession> {
  if (device !== 'cpu' && !Object.hasOwn(REMEDIES, device))
    throw new InputError(`There is no device "${device}". Choose cpu, webgpu or cuda.`);
  if (!(threads >= 1)) throw new InputError('Give ', option('threads'), ' as a number of 1 or more.');
  try {
    return await InferenceSession.create(g.serialize(), {
      executionProviders: [device],
      ...(device === 'webgpu' &&
        resident.length > 0 && {
          preferredOutputLocation: Object.fromEntries(resident.map((name) => [name, 'gpu-buffer'] as const)),
        }),
      intraOpNumThreads: Math.min(Math.floor(threads), availableParallelism()),
      // Every batch has another shape, so a memory plan would never be used again.
      enableMemPattern: false,
      logSeverityLevel: 3,
      // A thread that spins while it waits is ruinous as soon as another program wants the core.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    });
  } catch (error) {
    if (device === 'cpu') throw error;
    const reason = (error as Error).message.trim().split(/[:.] /).at(-1);
    throw new InputError(
      `The device ${device} cannot be used (${reason}). ${REMEDIES[device]} Or give `,
      option('device', 'cpu'),
      '.',
    );
  }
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
