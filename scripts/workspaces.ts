import { fileURLToPath } from 'node:url';
import { getPackagesSync, type Package } from '@manypkg/get-packages';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export interface Workspace {
  name: string;
  folder: string;
  manifest: Package['packageJson'];
}

export const workspaces: Workspace[] = getPackagesSync(ROOT).packages.map(({ dir, packageJson }) => ({
  name: packageJson.name,
  folder: dir,
  manifest: packageJson,
}));

/** A workspace, after all the workspaces that it needs at run time. */
export function withDependencies(workspace: Workspace): Workspace[] {
  const direct = workspaces.filter(({ name }) => workspace.manifest.dependencies?.[name]);
  return [...new Set([...direct.flatMap(withDependencies), workspace])];
}
