import type { Dataset } from '@beliefspace/jobs';
import { call } from './client.js';
import { byId, reportingTo } from './dom.js';
import { refresh } from './state.js';

/** Gives the new data set's id. */
export async function upload(files: File[]): Promise<string> {
  const form = new FormData();
  for (const file of files) form.append('file', file, file.name);
  const { id } = await call<Dataset>('POST', '/datasets', form);
  await refresh();
  return id;
}

/** A dropped file, or the files directly in a dropped folder. */
async function filesOf(item: DataTransferItem): Promise<File[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [file] : [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const inner = entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[];
  return Promise.all(inner.map((own) => new Promise<File>((resolve, reject) => own.file(resolve, reject))));
}

export function onChosen(id: string, use: (files: File[]) => Promise<void>): void {
  const input = byId(id);
  input.onchange = reportingTo('data-error', async () => {
    const files = [...(input.files ?? [])].filter((file) => file.webkitRelativePath.split('/').length <= 2);
    // So that choosing the same file again counts as a change.
    input.value = '';
    if (files.length > 0) await use(files);
  });
}

/** The whole page takes a drop, or the browser would leave it to show the file. */
export function onDropped(use: (files: File[]) => Promise<void>): void {
  const { classList } = byId('drop');
  document.ondragover = (event) => {
    event.preventDefault();
    classList.add('over');
  };
  document.ondragleave = () => classList.remove('over');
  document.ondrop = reportingTo<DragEvent>('data-error', async (event) => {
    classList.remove('over');
    const files = (await Promise.all([...(event?.dataTransfer?.items ?? [])].map(filesOf))).flat();
    if (files.length > 0) await use(files);
  });
}
