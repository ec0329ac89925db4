import { setUpData } from './data.js';
import { byId, reportingTo } from './dom.js';
import { setUpDraft } from './draft.js';
import { setUpJobs } from './jobs.js';
import { isActive, refresh, state } from './state.js';

const BUSY_MS = 700;
/** Also renews the reports' links, which expire when there is a token. */
const IDLE_MS = 15_000;

setUpData();
setUpJobs();
setUpDraft();

const update = reportingTo('server-error', refresh);
byId('sign-in').onsubmit = (event) => {
  sessionStorage.setItem('token', byId('token').value.trim());
  return update(event);
};

for (let updatedAt = 0; ; await new Promise((resolve) => setTimeout(resolve, BUSY_MS))) {
  if (!state.jobs.some(isActive) && Date.now() - updatedAt < IDLE_MS) continue;
  await update();
  updatedAt = Date.now();
}
