import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { Graph } from '../graph/graph.js';
import type { Weights } from '../model/weights.js';
import { createSession, type RuntimeOptions, toTensors } from '../run/session.js';
import { nextName } from './adamw.js';

/** Tensors that each step reads and replaces. Under WebGPU they stay on the device until `fetch` is called. */
export class ResidentTensors {
  feeds: Record<string, Tensor> = {};
  private copier?: Promise<InferenceSession>;

  constructor(private readonly options: RuntimeOptions) {}

  /** Takes these values from the host. */
  load(values: Weights): void {
    this.replace(toTensors(values));
  }

  /** Takes the values that a step has put out. */
  advance(outputs: InferenceSession.ReturnType): void {
    this.replace(Object.fromEntries(Object.keys(this.feeds).map((name) => [name, outputs[nextName(name)] as Tensor])));
  }

  /** Brings every tensor to the host. */
  async fetch(): Promise<void> {
    const fetched: Record<string, Tensor> = {};
    for (const [name, tensor] of Object.entries(this.feeds)) {
      fetched[name] = tensor.location === 'cpu' ? tensor : await this.copy(tensor);
    }
    this.replace(fetched);
  }

  /** The values of some tensors, which must be on the host. */
  read(names: Iterable<string>): Weights {
    return new Map(
      Array.from(names, (name) => {
        const tensor = this.feeds[name];
        if (tensor.location !== 'cpu')
          throw new Error('The weights are on the GPU. Call `await trainer.state()` first.');
        return [name, { shape: tensor.dims, data: tensor.data as Float32Array }];
      }),
    );
  }

  async dispose(): Promise<void> {
    this.freeDevice();
    await (await this.copier)?.release();
  }

  private freeDevice(): void {
    for (const tensor of Object.values(this.feeds)) if (tensor.location === 'gpu-buffer') tensor.dispose();
  }

  private replace(feeds: Record<string, Tensor>): void {
    this.freeDevice();
    this.feeds = feeds;
  }

  /** `getData` is not implemented in onnxruntime-node and aborts the process, but a graph's output can be read. */
  private async copy(tensor: Tensor): Promise<Tensor> {
    if (!this.copier) {
      const g = new Graph();
      g.output('copy', g.input('original', 'float32'));
      this.copier = createSession(g, this.options);
    }
    return (await (await this.copier).run({ original: tensor })).copy as Tensor;
  }
}
