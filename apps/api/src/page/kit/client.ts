import type { MessageParts } from '@beliefspace/core';
import type { PanelDraft } from '@beliefspace/data';

/** A call that failed. The status is 0 where no answer came. */
export class Failure extends Error {
  constructor(
    readonly parts: MessageParts,
    readonly status = 0,
    readonly draft?: PanelDraft,
  ) {
    super();
  }
}

export async function send(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const token = sessionStorage.getItem('token');
  const isForm = body instanceof FormData;
  const response = await fetch(path, {
    method,
    signal,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && !isForm && { 'content-type': 'application/json' }),
    },
    body: isForm ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Failure([`The server does not answer${isForm ? ', or the upload is too large for it' : ''}.`]);
  });
  if (response.ok) return response;
  // A proxy's own error page is no JSON.
  const problem = await response.json().catch(() => ({ detail: `The server answered with ${response.status}.` }));
  throw new Failure(problem.parts ?? [problem.detail], response.status, problem.draft);
}

export const call = async <Answer>(...request: Parameters<typeof send>): Promise<Answer> =>
  (await send(...request)).json();
