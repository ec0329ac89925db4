import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { AddData } from './data/add.js';
import { DatasetView } from './data/dataset.js';
import { Button, Fault, Form } from './kit/parts.js';
import { refresh, server, watch } from './kit/server.js';
import { timeOf } from './kit/words.js';
import { WhatIf } from './results/network.js';
import { Space } from './results/space.js';

function SignIn(): VNode {
  const [token, setToken] = useState('');
  function submit(): Promise<void> {
    // A header takes no other characters, and no token has them.
    sessionStorage.setItem('token', token.trim().replace(/[^!-~]/g, '?'));
    return refresh();
  }
  return (
    <Form onSubmit={submit}>
      <div class="row">
        <label class="grow">
          This server needs its token
          <input
            type="password"
            autocomplete="current-password"
            required
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        <Button primary>Sign in</Button>
      </div>
      {sessionStorage.getItem('token') && <Fault of={{ parts: ['That token is wrong.'] }} />}
    </Form>
  );
}

/** What can be opened: uploads that belong to no other, and the spaces and networks that the operator put there. */
function entries(): { key: string; name: string; about: string; view: VNode }[] {
  const { datasets, jobs, spaces, networks } = server;
  const known = new Set([...[...datasets, ...jobs].map(({ id }) => id), ...spaces]);
  const given = (ids: string[], about: string, view: (id: string) => VNode) =>
    ids
      .filter((id) => !jobs.some((job) => job.id === id))
      .map((id) => ({
        key: `${about}-${id}`,
        name: id,
        about,
        view: (
          <section>
            <h2>{id}</h2>
            {view(id)}
          </section>
        ),
      }));
  return [
    ...datasets
      .filter(({ parent = '' }) => !known.has(parent))
      .map((own) => ({ key: own.id, name: own.name, about: timeOf(own.created), view: <DatasetView dataset={own} /> })),
    ...given(spaces, 'space', (id) => <Space id={id} />),
    ...given(networks, 'network', (id) => <WhatIf id={id} />),
  ];
}

function Library(): VNode {
  const [all, chosen] = [entries(), location.hash.slice(1)];
  const view = all.find(({ key }) => key === chosen)?.view;
  return (
    <>
      {all.length > 0 && (
        <nav aria-label="Data sets">
          {all.map(({ key, name, about }) => (
            <a key={key} href={`#${key}`} aria-current={key === chosen}>
              {name} <small>{about}</small>
            </a>
          ))}
        </nav>
      )}
      <div key={chosen}>{view}</div>
      {chosen && !view && <Fault of={{ parts: ['This data set is no longer on the server. It has been deleted.'] }} />}
    </>
  );
}

function Page(): VNode {
  const { status, returns } = server;
  return (
    <main>
      <h1>Beliefspace</h1>
      <p class="quiet">From votes or a survey to a report. Your files stay on this server.</p>
      {status === 'down' && (
        <p class="error banner" role="alert">
          The server does not answer. Unfinished work goes on when it is back, and so does this page.
        </p>
      )}
      {status === 'locked' && <SignIn />}
      <AddData />
      {status !== 'locked' && returns > 0 && <Library />}
      <footer class="quiet">
        The same through HTTP: <a href="/openapi.json">openapi.json</a>
      </footer>
    </main>
  );
}

const draw = (): void => render(<Page />, document.body);
addEventListener('hashchange', draw);
watch(draw);
