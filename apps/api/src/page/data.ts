import type { PanelCheck, VotesCheck } from '@beliefspace/workflows/check';
import { checkOptions } from '@beliefspace/workflows/options';
import type { CheckRequest } from '../schemas/datasets.js';
import { call } from './client.js';
import { byId, note, reportingTo, setOptions } from './dom.js';
import { fieldsOf } from './fields.js';
import { mapWhenTrained, startJob } from './jobs.js';
import { nameOf, refresh, renderers, state, timeOf } from './state.js';
import { describe } from './summary.js';
import { onChosen, onDropped, upload } from './upload.js';

const [chosen, study, form] = [byId('dataset'), byId('study'), byId<HTMLFormElement>('reading-form')];

/** The study that `check` drafted. Until the user changes it, it is not sent, so that the report lists its guesses. */
let draft = '';
let checks = 0;

function readingOptions(): CheckRequest {
  const fields = [...form.querySelectorAll<HTMLInputElement>('[name]')].filter(({ value }) => value.trim());
  const options = Object.fromEntries(
    fields.map(({ name, value, dataset }) => [name, 'list' in dataset ? value.trim().split(/\s*,\s*/) : value.trim()]),
  );
  if (!study.value.trim() || study.value === draft) return options;
  try {
    return { ...options, study: JSON.parse(study.value) };
  } catch (error) {
    throw new Error(`The study is not valid JSON: ${(error as Error).message}`);
  }
}

async function check(): Promise<void> {
  const turn = ++checks;
  byId('start').hidden = true;
  byId('reading').hidden = !chosen.value;
  byId('summary').replaceChildren(chosen.value && note('Reading…'));
  if (!chosen.value) return;
  try {
    const options = readingOptions();
    const read = await call<VotesCheck | PanelCheck>('POST', `/datasets/${chosen.value}/check`, options);
    if (turn < checks) return;
    if (!options.study) study.value = draft = read.kind === 'panel' ? JSON.stringify(read.study, null, 2) : '';
    byId('summary').replaceChildren(...describe(read));
    byId('start').hidden = false;
    for (const id of ['for-votes', 'train', 'evaluate']) byId(id).hidden = read.kind === 'panel';
    byId('network').classList.toggle('primary', read.kind === 'panel');
  } catch (error) {
    if (turn < checks) return;
    byId('summary').replaceChildren();
    byId<HTMLDetailsElement>('reading').open = true;
    throw error;
  }
}

function choose(id: string, studyText = ''): Promise<void> {
  chosen.value = id;
  form.reset();
  [draft, study.value, byId('groups').value] = ['', studyText, ''];
  return check();
}

/** A panel may come together with its study file. */
async function addFiles(files: File[]): Promise<void> {
  const studyFile = files.length === 2 ? files.find(({ name }) => /\.json$/i.test(name)) : undefined;
  checks++;
  byId('start').hidden = true;
  byId('summary').replaceChildren(note('Uploading…'));
  const id = await upload(files.filter((file) => file !== studyFile)).finally(() => byId('summary').replaceChildren());
  await choose(id, await studyFile?.text());
}

async function start(kind: 'train' | 'evaluate' | 'network'): Promise<void> {
  const { as, study: given, ...reading } = readingOptions();
  const [dataset, model, groups] = [chosen.value, byId('model').value || undefined, byId('groups').value || undefined];
  if (kind === 'train') mapWhenTrained(await startJob({ kind, dataset, model, ...reading }), groups);
  else if (kind === 'evaluate') await startJob({ kind, dataset, model, groups, ...reading });
  else {
    // `network` takes no `as`: only a study settles that the file is a panel.
    const settled = given ?? (as === 'panel' ? JSON.parse(draft) : undefined);
    await startJob({ kind, dataset, study: settled, ...reading });
  }
}

export function setUpData(): void {
  byId('reading-fields').append(...fieldsOf(checkOptions));
  renderers.push(() => {
    const datasets = state.datasets.map(({ id, created }): [string, string] => [
      id,
      `${nameOf(id)}, ${timeOf(created)}`,
    ]);
    setOptions('dataset', [['', 'Choose an earlier upload'], ...datasets]);
    setOptions('groups', [['', 'Those in the votes, if any'], ...datasets]);
    setOptions(
      'model',
      state.models.map((name) => [name, name]),
    );
    byId('chosen').hidden = datasets.length === 0;
    byId('model-field').hidden = state.models.length < 2;
  });
  onDropped(addFiles);
  for (const id of ['files', 'folder']) onChosen(id, addFiles);
  onChosen('groups-file', async (files) => {
    byId('groups').value = await upload(files);
  });
  chosen.onchange = reportingTo('data-error', () => choose(chosen.value));
  form.onsubmit = reportingTo('data-error', check);
  for (const kind of ['train', 'evaluate', 'network'] as const)
    byId(kind).onclick = reportingTo('data-error', () => start(kind));
  byId('delete-dataset').onclick = reportingTo('data-error', async () => {
    if (!chosen.value || !confirm(`Delete ${nameOf(chosen.value)} and everything made from it?`)) return;
    await call('DELETE', `/datasets/${chosen.value}`);
    await Promise.all([choose(''), refresh()]);
  });
}
