import { type FileHandle, open, writeFile } from 'node:fs/promises';
import { InputError } from '@beliefspace/core';
import type { Weight, Weights } from './weights.js';

// The format: the header's length in 8 bytes, a JSON header that locates each tensor, then the tensors' bytes.

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export interface TensorFile {
  tensors: Map<string, Weight>;
  metadata: Record<string, string>;
}

const sizeOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const DECODERS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => new Float32Array(new Uint16Array(bytes)).map(halfToFloat),
  BF16: (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
};

async function readAll(file: FileHandle, wanted: (name: string) => boolean): Promise<TensorFile> {
  const { size } = await file.stat();
  const read = async (start: number, end: number): Promise<ArrayBuffer> => {
    if (end > size) throw new Error('it ends too early');
    const bytes = new Uint8Array(end - start);
    await file.read(bytes, 0, bytes.length, start);
    return bytes.buffer;
  };
  const base = 8 + Number(new BigUint64Array(await read(0, 8))[0]);
  const { __metadata__: metadata = {}, ...entries } = JSON.parse(new TextDecoder().decode(await read(8, base)));
  const tensors = new Map<string, Weight>();
  for (const [name, { dtype, shape, data_offsets }] of Object.entries<Entry>(entries)) {
    if (!wanted(name)) continue;
    if (!(dtype in DECODERS)) throw new Error(`${name} has the type ${dtype}, not float32, float16 or bfloat16`);
    const data = DECODERS[dtype](await read(base + data_offsets[0], base + data_offsets[1]));
    if (data.length !== sizeOf(shape)) throw new Error(`${name} does not fill its shape`);
    tensors.set(name, { shape, data });
  }
  return { tensors, metadata };
}

/** Reads the wanted tensors of a safetensors file as float32. */
export async function readTensors(path: string, wanted: (name: string) => boolean = () => true): Promise<TensorFile> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await readAll(file, wanted);
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${(error as Error).message}. Download or save it again.`);
  } finally {
    await file?.close();
  }
}

export async function writeTensors(path: string, tensors: Weights, metadata: Record<string, string>): Promise<void> {
  let end = 0;
  const entries = [...tensors].map(([name, { shape, data }]) => {
    if (data.length !== sizeOf(shape))
      throw new InputError(`${name} has ${data.length} values for the shape [${shape}].`);
    end += data.byteLength;
    return [name, { dtype: 'F32', shape, data_offsets: [end - data.byteLength, end] }];
  });
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  // Spaces bring the tensors to a multiple of 8 bytes, so that readers can map them in place.
  const header = Buffer.concat([json, Buffer.alloc(-json.length & 7, ' ')]);
  const parts = [BigUint64Array.of(BigInt(header.length)), header, ...[...tensors.values()].map(({ data }) => data)];
  await writeFile(
    path,
    parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
  );
}
