import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { Graph } from '../graph/graph.js';
import type { Weights } from '../model/weights.js';
import { createSession, type RuntimeOptions, toTensors } from '../run/session.js';
import { nextName } from './adamw.js';

/** Tensors that each step reads and replaces. Under WebGPU they stay on the device until `fetch` is called. */
export class ResidentTensors {
  feeds: Record<string, Tensor> = {};
  private readonly copiers: { host?: Promise<InferenceSession>; device?: Promise<InferenceSession> } = {};
  private readonly uploaded: Tensor[] = [];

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
      fetched[name] = tensor.location === 'cpu' ? tensor : await this.copy(tensor, 'host');
    }
    this.replace(fetched);
  }

  /** Sends a tensor that no step changes to the device, where it stays until `dispose`. */
  async upload(tensor: Tensor): Promise<Tensor> {
    const copy = await this.copy(tensor, 'device');
    this.uploaded.push(copy);
    return copy;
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
    for (const tensor of this.uploaded.splice(0)) tensor.dispose();
    for (const copier of Object.values(this.copiers)) await (await copier).release();
  }

  private freeDevice(): void {
    for (const tensor of Object.values(this.feeds)) if (tensor.location === 'gpu-buffer') tensor.dispose();
  }

  private replace(feeds: Record<string, Tensor>): void {
    this.freeDevice();
    this.feeds = feeds;
  }

  /** `getData` is not implemented in onnxruntime-node and aborts the process, but a graph's output can be read. */
  private async copy(tensor: Tensor, to: 'host' | 'device'): Promise<Tensor> {
    const g = new Graph();
    g.output('copy', g.input('original', 'float32'));
    this.copiers[to] ??= createSession(g, this.options, to === 'device' ? ['copy'] : []);
    return (await (await this.copiers[to]).run({ original: tensor })).copy as Tensor;
  }
}
