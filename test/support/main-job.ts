import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeInputs } from './inputs.js';
import { codeBlocks } from './markdown.js';
import { bash } from './shell.js';
import { tinyHub } from './stand-ins.js';

/** Runs the commands of the CLI's README in a project that has it installed. */
export async function runMainJob(project: string): Promise<void> {
  writeInputs(project);
  const output = await bash(codeBlocks('apps/cli/README.md')[0].text, project, tinyHub);
  assert.match(output, /^person,group,probability$/m);
  assert.match(output, /^p1,Cap rents\.,0\.\d+,/m);
  for (const page of ['map.html', 'network/report.html']) {
    assert.match(readFileSync(join(project, page), 'utf8'), /<svg/);
  }
}
