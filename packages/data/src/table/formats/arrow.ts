import { readFile } from 'node:fs/promises';
import {
  CompressionType,
  compressionRegistry,
  DataType,
  type RecordBatch,
  RecordBatchReader,
  type Vector,
} from 'apache-arrow';
import { decompressZstd } from 'hyparquet-compressors';
import { toCell } from '../cells.js';
import type { SourceRows } from '../table.js';
import { decompressLz4Frame } from './lz4-frame.js';
import { frameBatches, pandasFrame } from './pandas.js';
import { unlessStuck } from './unless-stuck.js';

const ENDINGS = [Buffer.from('ARROW1'), Buffer.from('ffffffff00000000', 'hex')];

/** Arrow leaves its codecs to the caller. pandas, R and pyarrow write Feather files with LZ4 unless told otherwise. */
function registerCodecs(): void {
  const decoders: [CompressionType, (data: Uint8Array) => Uint8Array][] = [
    [CompressionType.LZ4_FRAME, decompressLz4Frame],
    // The copy starts at offset 0, as typed arrays of wider numbers need.
    [CompressionType.ZSTD, (data) => decompressZstd(data).slice()],
  ];
  for (const [type, decode] of decoders) if (!compressionRegistry.get(type)) compressionRegistry.set(type, { decode });
}

function cellReader(vector: Vector): (index: number) => string {
  const type = DataType.isDictionary(vector.type) ? vector.type.dictionary : vector.type;
  let convert = toCell;
  if (DataType.isDate(type) || DataType.isTimestamp(type)) convert = (value) => toCell(new Date(value as number));
  if (DataType.isDecimal(type)) convert = (value) => toCell(Number(`${String(value)}e${-type.scale}`));
  if (DataType.isList(type) || DataType.isLargeList(type) || DataType.isFixedSizeList(type)) {
    const isWhole = (list: Vector): boolean => list.nullCount === 0 && list.toArray() instanceof Float32Array;
    convert = (list) => toCell(isWhole(list as Vector) ? (list as Vector).toArray() : [...(list as Vector)]);
  }
  return (index) => {
    const value = vector.get(index);
    return value === null ? '' : convert(value);
  };
}

function* readBatches(bytes: Uint8Array): Generator<RecordBatch> {
  const decode = <T>(work: () => T): T => unlessStuck(bytes.length, work);
  const reader = decode(() => RecordBatchReader.from(bytes).open());
  if (!reader.isFile()) return yield* decode(() => [...RecordBatchReader.from(bytes)]);
  for (let index = 0; index < reader.numRecordBatches; index++) {
    const batch = decode(() => reader.readRecordBatch(index));
    if (!batch) throw new Error(`batch ${index + 1} is missing`);
    yield batch;
  }
}

/** The library pads columns with nulls up to whatever length a batch declares. A value takes at least one bit. */
function holdsItsRows({ numRows, data }: RecordBatch): boolean {
  return data.children.some(({ values, valueOffsets }) => 8 * ((valueOffsets ?? values)?.length ?? 0) >= numRows);
}

/** An Arrow IPC file or stream, which is also Feather 2. */
export async function* readArrow(path: string): AsyncGenerator<SourceRows> {
  const bytes = await readFile(path);
  // The library takes a stream that is cut between two batches for a whole one.
  if (!ENDINGS.some((ending) => bytes.subarray(-ending.length).equals(ending))) throw new Error('its end is missing');
  registerCodecs();
  let first = 1;
  for (const batch of readBatches(bytes)) {
    if (!holdsItsRows(batch)) throw new Error('a batch has the wrong length');
    const names = batch.schema.fields.map(({ name }) => name);
    const readers = names.map((_, position) => cellReader(batch.getChildAt(position) as Vector));
    yield* frameBatches(pandasFrame(names, batch.schema.metadata.get('pandas')), readers, batch.numRows, first);
    first += batch.numRows;
  }
}
