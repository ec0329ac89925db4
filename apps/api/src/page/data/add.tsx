import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { send } from '../kit/client.js';
import { FileButton, upload } from '../kit/files.js';
import { useAction } from '../kit/hooks.js';
import { Fault } from '../kit/parts.js';
import { refresh, server } from '../kit/server.js';
import { readStudy } from './study.js';

/** Files, with the name of the folder that they lie in and those of its own folders. */
interface Chosen {
  files: File[];
  folder?: string;
  inner?: string[];
}

function fromFolder(files: File[]): Chosen {
  const paths = files.map((file) => file.webkitRelativePath.split('/'));
  const inner = paths.flatMap((path) => (path.length > 2 ? path[1] : []));
  return { files: files.filter((_, at) => paths[at].length === 2), folder: paths[0]?.[0] ?? 'chosen', inner };
}

async function fromDrop({ items, files }: DataTransfer): Promise<Chosen> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  if (folders.length === 0) return { files: [...files] };
  if (files.length > 1) throw new Error('Drop one folder at a time, and nothing with it.');
  const folder = folders[0] as FileSystemDirectoryEntry;
  const entries = await new Promise<FileSystemEntry[]>((...settle) => folder.createReader().readEntries(...settle));
  const own = entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[];
  return {
    files: await Promise.all(own.map((entry) => new Promise<File>((...settle) => entry.file(...settle)))),
    folder: folder.name,
    inner: entries.filter(({ isDirectory }) => isDirectory).map(({ name }) => name),
  };
}

async function add({ files: all, folder, inner = [] }: Chosen): Promise<void> {
  if (server.status === 'locked') throw new Error('Nothing was uploaded. Sign in first, then add the file again.');
  const files = all.filter(({ name }) => !name.startsWith('.'));
  if (inner.length > 0 && !files.some(({ name }) => /(votes.*\.csv|debates\.json)$/i.test(name)))
    throw new Error(`The folder “${folder}” is no export. Choose the one inside it that is, such as “${inner[0]}”.`);
  if (files.length === 0) throw new Error('Nothing was uploaded, as there is no file in what you chose.');
  // A table may come together with its study file.
  const tables = files.filter(({ name }) => !/\.json$/i.test(name));
  const studyFile = files.length === 2 && tables.length === 1 && files.find((file) => file !== tables[0]);
  const study = studyFile && (await readStudy(studyFile));
  const { id } = await upload(study ? tables : files, { name: files.length > 1 && !study ? folder : undefined });
  if (study) await send('PATCH', `/datasets/${id}`, { options: { study } });
  await refresh();
  location.hash = id;
}

export function AddData(): VNode {
  const { run, isBusy, failure } = useAction();
  const [isOver, setOver] = useState(false);
  // The whole page takes a drop, or the browser would leave it to show the file.
  useEffect(() => {
    const ofFiles = (handle: (data: DataTransfer) => void) => (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      handle(event.dataTransfer);
    };
    document.ondragover = document.ondragleave = ofFiles(() => {});
    document.ondrop = ofFiles((data) => run(() => fromDrop(data).then(add)));
  }, []);
  return (
    <>
      <div class={isOver ? 'drop over' : 'drop'}>
        <p role="status">
          {isBusy ? 'Uploading…' : 'Drop a survey, a table of votes, or the folder of a Polis export.'}
        </p>
        <FileButton label="Choose files" takes="files" onFiles={(files) => run(() => add({ files }))} />
        <FileButton label="Choose a folder" takes="folder" onFiles={(files) => run(() => add(fromFolder(files)))} />
      </div>
      <Fault of={failure} />
    </>
  );
}
