/** Reads a binary file front to back. Reading past its end throws. */
export class Cursor {
  at = 0;

  constructor(
    readonly data: Buffer,
    readonly isLittleEndian: boolean,
  ) {}

  get isAtEnd(): boolean {
    return this.at >= this.data.length;
  }

  /** Moves on by `length` bytes, and returns where they start. */
  skip(length: number): number {
    if (length < 0 || this.at + length > this.data.length) throw new Error('it ends inside a record');
    this.at += length;
    return this.at - length;
  }

  bytes(length: number): Buffer {
    return this.data.subarray(this.skip(length), this.at);
  }

  int(): number {
    return this.isLittleEndian ? this.data.readInt32LE(this.skip(4)) : this.data.readInt32BE(this.skip(4));
  }

  /** A whole number without a sign, of up to 8 bytes. */
  unsigned(length: number): number {
    if (length === 8) return this.long();
    const start = this.skip(length);
    return this.isLittleEndian ? this.data.readUIntLE(start, length) : this.data.readUIntBE(start, length);
  }

  long(): number {
    return Number(
      this.isLittleEndian ? this.data.readBigInt64LE(this.skip(8)) : this.data.readBigInt64BE(this.skip(8)),
    );
  }

  /** The double at `offset` of some bytes of this file. */
  double(bytes: Buffer, offset = 0): number {
    return this.isLittleEndian ? bytes.readDoubleLE(offset) : bytes.readDoubleBE(offset);
  }

  /** A length, then as many bytes. */
  counted(): Buffer {
    return this.bytes(this.int());
  }

  over(bytes: Buffer): Cursor {
    return new Cursor(bytes, this.isLittleEndian);
  }
}
