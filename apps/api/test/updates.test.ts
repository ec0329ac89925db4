import { afterAll, expect, test } from '@jest/globals';
import { cleanUp, polisExport, serve } from './harness.js';

afterAll(cleanUp);

test('acknowledged votes survive a kill, and updates that arrive together build on each other', async () => {
  let api = await serve({ args: ['--jobs', '2'] });
  // The votes do not wait for the space to be ready.
  const space = await api.start({ kind: 'train', dataset: (await api.sendFiles(polisExport())).body.id, epochs: 1 });
  const cast = (person, vote) =>
    api.post(`/spaces/${space}/update`, { votes: [{ person, statement: 'Tax sugar', vote }] });
  const tally = async () =>
    (await api.post(`/spaces/${space}/support`, { statement: 'Tax sugar' })).body.support[0].tally;
  const first = await Promise.all([cast('1', 'agree'), cast('ada', 'agree')]);
  const revote = await cast('1', 'disagree');
  expect([...first, revote].map(({ status }) => status)).toEqual([202, 202, 202]);
  await api.stop('SIGKILL');
  api = await serve({ data: api.data, args: ['--jobs', '2'] });
  for (const id of [space, ...first.map(({ body }) => body.id), revote.body.id]) await api.result(id);
  expect(await tally()).toEqual({ agree: 1, disagree: 1, pass: 0 });

  expect((await api.get(`/jobs/${first[0].body.id}/derived`)).body.jobs).toContain(revote.body.id);
  await api.send('DELETE', `/jobs/${revote.body.id}`);
  expect(await tally()).toEqual({ agree: 2, disagree: 0, pass: 0 });
});
