import type { Dataset } from '@beliefspace/jobs';
import type { VNode } from 'preact';
import { call } from './client.js';

export function upload(files: File[], about: { name?: string; parent?: string } = {}): Promise<Dataset> {
  const form = new FormData();
  for (const file of files) form.append('file', file, file.name);
  const query = new URLSearchParams(Object.entries(about).filter(([, value]) => value));
  return call('POST', `/datasets?${query}`, form);
}

interface Props {
  label: string;
  takes?: 'files' | 'folder';
  onFiles: (files: File[]) => unknown;
}

export function FileButton({ label, takes, onFiles }: Props): VNode {
  function onChange({ currentTarget }: Event): void {
    const input = currentTarget as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // So that choosing the same file again counts as a change.
    input.value = '';
    if (files.length > 0 || takes === 'folder') onFiles(files);
  }
  const folder = takes === 'folder' && { webkitdirectory: true };
  return (
    <label class="button">
      {label}
      <input type="file" multiple={takes === 'files'} {...folder} onChange={onChange} />
    </label>
  );
}
