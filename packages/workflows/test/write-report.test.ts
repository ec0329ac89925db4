import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPORT_START } from '@beliefspace/report';
import { afterAll, expect, test } from '@jest/globals';
import { writeReport } from '../src/map/write-report.js';

const scratch = mkdtempSync(join(tmpdir(), 'reports-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const page = (text) => ({ name: 'report.html', content: REPORT_START + text });

// Without a command, a report is written as the first release wrote it.
test.each(['network', undefined])('no other command replaces the report of a network (%s)', async (command) => {
  const root = mkdtempSync(join(scratch, 'case'));
  const files = [page('couplings'), { name: 'result.json', content: '{}' }];
  for (const out of ['folder', 'page.html']) await writeReport(files, join(root, out), { command });
  for (const out of ['folder', 'folder/report.html', 'page.html', 'page-files']) {
    await expect(writeReport([page('map')], join(root, out), { command: 'map', overwrite: true })).rejects.toThrow(
      /holds a report of network, which map does not replace/,
    );
  }
  await writeReport([page('again')], join(root, 'page.html'), { command: 'network', overwrite: true });
  expect(readFileSync(join(root, 'page.html'), 'utf8')).toMatch(/again$/);
});
