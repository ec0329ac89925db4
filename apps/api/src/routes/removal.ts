import { derivedFrom, getDataset, getJob } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';
import type { Api } from '../http/api.js';
import { id } from '../schemas/common.js';

const answer = z.object({ datasets: z.array(id), jobs: z.array(id) });

const AREAS = [
  { area: 'datasets', name: 'Dataset', what: 'a data set', get: getDataset },
  { area: 'jobs', name: 'Job', what: 'a job', get: getJob },
] as const;

export function addRemovalRoutes({ route, jobs, quick }: Api): void {
  for (const { area, name, what, get } of AREAS) {
    route(
      `GET /${area}/{id}/derived`,
      { operationId: `listDerivedFrom${name}`, summary: `List what would be deleted with ${what}`, answer },
      ({ id }) => derivedFrom(jobs.folder, get(jobs.folder, id).id),
    );
    route(
      `DELETE /${area}/{id}`,
      { operationId: `delete${name}`, summary: `Delete ${what}, and everything derived from it` },
      ({ id }) => jobs.remove(area, get(jobs.folder, id).id).then(() => quick.forget()),
    );
  }
}
