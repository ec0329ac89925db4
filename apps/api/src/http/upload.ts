import { createWriteStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { finished, pipeline } from 'node:stream/promises';
import type { Dataset } from '@beliefspace/jobs';
import busboy from 'busboy';
import { Problem } from '../problem.js';

const MOST_FILES = 20;
const MOST_NAME_BYTES = 200;
const HOW = 'Send multipart/form-data with a part named "file" for each file.';

/** The rest of a refused upload is not read, so the connection cannot serve again. */
const refusal = (status: number, detail: string): Problem => new Problem(status, detail, { connection: 'close' });

/** A file keeps its name, which tells its format and its role in a Polis export. Busboy has dropped any folders. */
const storedName = (filename: string): string => filename.replace(/[\p{Cc}<>:"|?*]/gu, '_').trim();

/** Streams the files of a form into `dir`. */
export async function receiveFiles(
  request: IncomingMessage,
  dir: string,
  megabytes: number,
): Promise<Dataset['files']> {
  const mostBytes = megabytes * 1e6;
  const tooLarge = refusal(413, `The upload is over ${megabytes} MB. Whoever runs this server can raise that limit.`);
  if (Number(request.headers['content-length']) > mostBytes) throw tooLarge;
  if (!/^multipart\/form-data/i.test(request.headers['content-type'] ?? '')) throw refusal(415, HOW);

  const files: Dataset['files'] = [];
  const writes: Promise<unknown>[] = [];
  let failure: unknown;
  try {
    const form = busboy({
      headers: request.headers,
      defParamCharset: 'utf8',
      limits: { files: MOST_FILES, fields: 0 },
    });
    const fail = (error: unknown): void => {
      failure ??= error;
      // Later, as busboy is in the middle of a chunk.
      process.nextTick(() => form.destroy(error as Error));
    };
    form.on('filesLimit', () => fail(refusal(413, `A data set has at most ${MOST_FILES} files.`)));
    form.on('fieldsLimit', () => fail(refusal(400, HOW)));
    form.on('file', (_, stream, { filename = '' }) => {
      const file = { name: storedName(filename), bytes: 0 };
      stream.on('error', () => {});
      if (!file.name || Buffer.byteLength(file.name) > MOST_NAME_BYTES)
        fail(refusal(400, `Give each file a name of 1 to ${MOST_NAME_BYTES} bytes.`));
      if (files.some(({ name }) => name.toLowerCase() === file.name.toLowerCase()))
        fail(refusal(400, `Two files are named ${file.name}. Send one export at a time.`));
      // Hidden files, such as .DS_Store, come along when a folder is dropped.
      if (failure || file.name.startsWith('.')) return void stream.resume();
      files.push(file);
      const target = createWriteStream(join(dir, file.name));
      const written = pipeline(stream, target).then(
        () => Object.assign(file, { bytes: target.bytesWritten }),
        // An error with a system call is the disk's; any other is the form's, which reports it itself.
        (error) => error.syscall && fail(error),
      );
      writes.push(written);
    });
    let received = 0;
    request.on('data', (chunk: Buffer) => {
      received += chunk.length;
      if (received > mostBytes) fail(tooLarge);
    });
    finished(request).catch(() => fail(refusal(400, 'The upload was cut short.')));
    await new Promise((resolve, reject) => request.pipe(form).on('finish', resolve).on('error', reject));
  } catch {
    failure ??= refusal(400, `The form is malformed or cut short. ${HOW}`);
  }
  await Promise.all(writes);
  if (failure) throw failure;
  if (files.length === 0) throw refusal(400, HOW);
  return files;
}
