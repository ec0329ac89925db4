import { type FileHandle, open, writeFile } from 'node:fs/promises';
import { InputError } from '@beliefspace/core';
import { bytesOf } from '../graph/graph.js';
import { unreadable } from './files.js';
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

/** Where a tensor's bytes lie in its file. */
export interface StoredTensor {
  type: keyof typeof DECODERS;
  shape: number[];
  offset: number;
  length: number;
}

const sizeOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const DECODERS = {
  float32: (bytes: ArrayBuffer) => new Float32Array(bytes),
  float16: (bytes: ArrayBuffer) => new Float32Array(new Uint16Array(bytes)).map(halfToFloat),
  bfloat16: (bytes: ArrayBuffer) =>
    new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
};

const TYPES: Record<string, StoredTensor['type']> = { F32: 'float32', F16: 'float16', BF16: 'bfloat16' };

/** Node aborts on a single read of 2 GiB or more. */
const LONGEST_READ = 2 ** 30;

async function readBytes(file: FileHandle, offset: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length; done += LONGEST_READ) {
    await file.read(bytes.subarray(done, done + LONGEST_READ), { position: offset + done });
  }
  return bytes.buffer;
}

async function readHeader(
  file: FileHandle,
  wanted: (name: string) => boolean,
): Promise<{ stored: Map<string, StoredTensor>; metadata: TensorFile['metadata'] }> {
  const { size } = await file.stat();
  const base = 8 + Number(new BigUint64Array(await readBytes(file, 0, 8))[0]);
  if (base > size) throw new Error('it ends too early');
  const header = JSON.parse(new TextDecoder().decode(await readBytes(file, 8, base - 8)));
  const { __metadata__: metadata = {}, ...entries } = header;
  const stored = new Map<string, StoredTensor>();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries<Entry>(entries)) {
    if (!wanted(name)) continue;
    const [start, end] = offsets;
    if (!(dtype in TYPES)) throw new Error(`${name} has the type ${dtype}, not float32, float16 or bfloat16`);
    if (base + end > size) throw new Error('it ends too early');
    if (end - start !== sizeOf(shape) * (dtype === 'F32' ? 4 : 2)) throw new Error(`${name} does not fill its shape`);
    stored.set(name, { type: TYPES[dtype], shape, offset: base + start, length: end - start });
  }
  return { stored, metadata };
}

async function withFile<T>(path: string, read: (file: FileHandle) => Promise<T>): Promise<T> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await read(file);
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    await file?.close();
  }
}

/** Finds the wanted tensors of a safetensors file without reading them. */
export function locateTensors(path: string, wanted: (name: string) => boolean): Promise<Map<string, StoredTensor>> {
  return withFile(path, async (file) => (await readHeader(file, wanted)).stored);
}

/** Reads the wanted tensors of a safetensors file as float32. */
export function readTensors(path: string, wanted: (name: string) => boolean = () => true): Promise<TensorFile> {
  return withFile(path, async (file) => {
    const { stored, metadata } = await readHeader(file, wanted);
    const tensors = new Map<string, Weight>();
    for (const [name, { type, shape, offset, length }] of stored) {
      tensors.set(name, { shape, data: DECODERS[type](await readBytes(file, offset, length)) });
    }
    return { tensors, metadata };
  });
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
  await writeFile(path, parts.map(bytesOf));
}
