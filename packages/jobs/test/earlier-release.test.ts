import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { datasetPath, Jobs, jobFile, listDatasets, listSaved } from '../src/index.js';

// The first release's server wrote the fixture, and was killed with a simulation still to run. Of the network's files,
// only the result is kept.
const data = mkdtempSync(join(tmpdir(), 'jobs-'));
cpSync(new URL('fixtures/data-v1', import.meta.url), data, { recursive: true });
afterAll(() => rmSync(data, { recursive: true }));

test('a data folder of format 1 opens whole, and its unfinished job runs', async () => {
  const jobs = await Jobs.open({ data });
  const [simulation, failed, network] = jobs.list();
  expect((await jobs.wait(simulation.id).finally(() => jobs.close())).state).toBe('succeeded');
  expect(JSON.parse(readFileSync(jobFile(jobs.folder, simulation.id), 'utf8')).ranking).toHaveLength(3);

  expect([failed.state, failed.error[0]]).toEqual(['failed', expect.stringMatching(/^poll\.csv has votes of 0/)]);
  expect(failed.error).toContainEqual({ option: 'disagree' });
  expect(network.warnings[0]).toEqual([expect.stringMatching(/^There is no study file/)]);
  expect(network.files).toContain('report.html');
  expect(listSaved(jobs.folder, 'network')).toEqual([network.id]);
  const [poll] = listDatasets(jobs.folder);
  expect(poll).toMatchObject({ name: 'poll.csv', options: {} });
  expect(readFileSync(datasetPath(jobs.folder, poll.id), 'utf8')).toContain('ada,Tax sugar,1');
  expect(JSON.parse(readFileSync(join(data, 'beliefspace-data.json'), 'utf8')).formatVersion).toBe(2);
});
