import { byId } from './dom.js';
import { asLabels } from './fields.js';

/** Calls the API, and throws a refusal's own words. */
export async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const token = sessionStorage.getItem('token');
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(path, {
    method,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
  }).catch(() => Promise.reject(new Error('The server does not answer, or it refused an upload that is too large.')));
  byId('sign-in').hidden = response.status !== 401;
  if (response.status === 401) throw new Error(token ? 'That token is wrong.' : '');
  if (!response.ok) {
    const { detail, parts = [detail] } = await response.json();
    throw new Error(asLabels(parts));
  }
  return response.status === 204 ? (undefined as Answer) : response.json();
}
