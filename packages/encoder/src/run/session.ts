import { availableCores, InputError, option } from '@beliefspace/core';
import { type InferenceSession, Tensor } from 'onnxruntime-common';
import { bytesOf, type Graph } from '../graph/graph.js';
import { loadRuntime } from './runtime.js';

const REMEDIES = {
  webgpu: 'It needs a GPU with a Vulkan, Direct3D 12 or Metal driver.',
  cuda: "It needs an NVIDIA GPU, CUDA, and the files that onnxruntime-node's install script downloads.",
};

export interface RuntimeOptions {
  /** Threads for the arithmetic. Default, and at most: one per core, within a container's CPU quota. */
  threads?: number;
  /** Where the graph runs. A device that is absent is an error. Default `cpu`. */
  device?: 'cpu' | keyof typeof REMEDIES;
  /**
   * Copy the weights into the layout that the processor multiplies fastest. Turn it off for a few hundred texts or
   * fewer, where the copy costs more than it saves. Default true.
   */
  prepack?: boolean;
}

/** The runtime holds no reference to the arrays that a graph borrows, so they are kept for as long as its session. */
const borrowedBy = new WeakMap<InferenceSession, unknown>();

/** A session of a graph, or of the ONNX file at a path. Under WebGPU, the outputs in `resident` stay on the device. */
export async function createSession(
  model: Graph | string,
  { threads = Infinity, device = 'cpu', prepack = true }: RuntimeOptions,
  resident: readonly string[] = [],
): Promise<InferenceSession> {
  if (device !== 'cpu' && !Object.hasOwn(REMEDIES, device))
    throw new InputError(`There is no device "${device}". Choose cpu, webgpu or cuda.`);
  if (!(threads >= 1)) throw new InputError('Give ', option('threads'), ' as a number of 1 or more.');
  const { InferenceSession } = await loadRuntime();
  const { borrowed = [], folder = '' } = typeof model === 'string' ? {} : model;
  const externalData = Array.from(borrowed, ([path, data]) => ({ path, data: bytesOf(data) }));
  const options: InferenceSession.SessionOptions = {
    executionProviders: [device],
    ...(device === 'webgpu' &&
      resident.length > 0 && {
        preferredOutputLocation: Object.fromEntries(resident.map((name) => [name, 'gpu-buffer'] as const)),
      }),
    intraOpNumThreads: Math.min(Math.floor(threads), availableCores()),
    // Every batch has another shape, so a memory plan would never be used again.
    enableMemPattern: false,
    logSeverityLevel: 3,
    ...(externalData.length > 0 && { externalData }),
    extra: {
      session: {
        // A thread that spins while it waits is ruinous as soon as another program wants the core.
        intra_op: { allow_spinning: '0' },
        disable_prepacking: prepack ? '0' : '1',
        use_external_initializer_file_buffers_directly: '1',
        model_external_initializers_file_folder_path: folder,
      },
    },
  };
  try {
    const session = await (typeof model === 'string'
      ? InferenceSession.create(model, options)
      : InferenceSession.create(model.serialize(), options));
    borrowedBy.set(session, externalData);
    return session;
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
