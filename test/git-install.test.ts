import { test } from 'node:test';
import { runMainJob } from './support/main-job.js';
import { codeBlocks } from './support/markdown.js';
import { bash, scratch } from './support/shell.js';
import { snapshot } from './support/snapshot.js';

test('the repository installs from a git URL as the manual says, and runs the main job with a tiny model', async () => {
  const [repository, project] = [await snapshot(), scratch()];
  const { text } = codeBlocks('docs/install.md').find((block) => block.text.includes('git+file:'));
  await bash(text.replace('/path/to/beliefspace', repository), project);
  await runMainJob(project);
});
