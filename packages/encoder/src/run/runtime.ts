import { isMainThread } from 'node:worker_threads';
import { InputError } from '@beliefspace/core';

/** Loaded on first use, so that work without an encoder also runs where onnxruntime-node has no binary. */
export async function loadRuntime(): Promise<typeof import('onnxruntime-node')> {
  if (!isMainThread && process.env.ORT_DISABLE_TELEMETRY === undefined) {
    process.emitWarning(
      "A worker cannot turn off ONNX Runtime's telemetry. Set ORT_DISABLE_TELEMETRY=1 before starting it.",
    );
  }
  // Otherwise the runtime reports each session to Microsoft, under an id that it keeps for the machine.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  try {
    return await import('onnxruntime-node');
  } catch (error) {
    throw new InputError(
      `ONNX Runtime, which runs the text models, does not load on ${process.platform} ${process.arch} ` +
        `(${(error as Error).message.split('\n')[0]}). It supports Linux with glibc and Windows, on x64 and arm64, and ` +
        'Macs with Apple silicon under an arm64 Node. On an Intel Mac, use a Linux container.',
    );
  }
}
