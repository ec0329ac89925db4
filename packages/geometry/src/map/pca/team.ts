import type { Kernels, Workspace } from './workspace.js';

/** What a thread needs to add a band of columns' products to the total. Numbers are bytes. */
interface Job {
  width: number;
  total: number;
  /** The units and the panels of each chunk, in turn. */
  batch: number[];
  band: number;
  bands: number;
  /** The tickets taken, the tickets done, the tickets issued, and the chunks in the batch. */
  counters: Int32Array;
}

/**
 * Works off tickets, each a band of one batch, from `ticket` on, and returns the first that is not yet issued. A band
 * always adds its chunks in order, so the result does not depend on the number of threads. Helpers get this function
 * as source, so it uses nothing from outside itself.
 */
function work(kernels: Kernels, { width, total, batch, band, bands, counters }: Job, ticket: number): number {
  for (; ticket < Atomics.load(counters, 2); ticket = Atomics.add(counters, 0, 1)) {
    const from = (ticket % bands) * band;
    for (let slot = 0; slot < counters[3]; slot++)
      kernels.gramOfIntegers(batch[2 * slot + 1], width, total, from, Math.min(from + band, width), batch[2 * slot]);
    Atomics.add(counters, 1, 1);
    Atomics.notify(counters, 1);
  }
  return ticket;
}

const HELPER = `const { module, memory, job } = process.getBuiltinModule('node:worker_threads').workerData;
const kernels = new WebAssembly.Instance(module, { js: { memory } }).exports;
for (let ticket = Atomics.add(job.counters, 0, 1); ; ) {
  const issued = Atomics.load(job.counters, 2);
  ticket = (${work})(kernels, job, ticket);
  Atomics.wait(job.counters, 2, issued);
}`;

const BAND = 4 * 64;
const MOST_THREADS = 4;

/** Multiplies batches of packed chunks. Under Node, helper threads share the work; elsewhere this thread does it all. */
export function startTeam({ module, memory, kernels, width }: Workspace, total: Float32Array, batch: Float32Array[]) {
  const bands = Math.ceil(width / BAND);
  const counters = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer, 0, 4);
  const job: Job = {
    width,
    total: total.byteOffset,
    batch: batch.map((part) => part.byteOffset),
    band: BAND,
    bands,
    counters,
  };
  const node = globalThis.process?.getBuiltinModule;
  const threads = Math.min(node?.('node:os').availableParallelism() ?? 1, MOST_THREADS, Math.ceil(bands / 3));
  const helpers = Array.from(
    { length: threads - 1 },
    () =>
      new (node('node:worker_threads').Worker)(HELPER, {
        eval: true,
        execArgv: [],
        workerData: { module, memory, job },
      }),
  );
  let ticket = Atomics.add(counters, 0, 1);
  return {
    /** Adds the first `chunks` of the batch to the total, and returns when that is done. */
    multiply(chunks: number): void {
      counters[3] = chunks;
      const issued = Atomics.add(counters, 2, bands) + bands;
      Atomics.notify(counters, 2);
      ticket = work(kernels, job, ticket);
      for (let done = Atomics.load(counters, 1); done < issued; done = Atomics.load(counters, 1))
        Atomics.wait(counters, 1, done);
    },
    stop(): void {
      for (const helper of helpers) void helper.terminate();
    },
  };
}
