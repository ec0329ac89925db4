// Installing 14 projects would unpack the ONNX runtime five times. So npm installs the tarballs once, resolving their
// ranges without our lock file, and each project gets hard links to just what its package's dependencies lead to.
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Workspace, withDependencies, workspaces } from '../../scripts/workspaces.js';
import { bash, scratch } from './shell.js';

export interface Project extends Workspace {
  tarball: Buffer;
  /** An otherwise empty project in which this package is installed. */
  project: string;
  /** The names of all the packages there. */
  installed: string[];
}

function linkPackage(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    if (entry.name === 'node_modules') continue;
    (entry.isDirectory() ? linkPackage : linkSync)(join(from, entry.name), join(to, entry.name));
  }
}

/** A project for each package, dependencies before their dependants. The CLI's is the one that npm made. */
export async function installProjects(): Promise<Project[]> {
  const home = scratch();
  const full = join(home, 'cli');
  mkdirSync(full);
  const tree = await bash(
    `"$ROOT/node_modules/.bin/tsx" "$ROOT/scripts/tarballs.ts" cli vendor >&2
    npm init -y >&2
    npm install --ignore-scripts ./vendor/*.tgz >&2
    npm query '*'`,
    full,
  );
  const nodes = new Map(JSON.parse(tree).map((node) => [node.location, node]));

  return [...new Set(workspaces.flatMap(withDependencies))].map((workspace) => {
    const { name, folder, manifest } = workspace;
    const needed = new Set([`node_modules/${name}`]);
    for (const location of needed) for (const next of nodes.get(location).to) needed.add(next);
    const project = join(home, basename(folder));
    if (!existsSync(project)) {
      for (const location of needed) linkPackage(join(full, location), join(project, location));
      writeFileSync(join(project, 'package.json'), '{}');
    }
    const tarball = readFileSync(join(full, `vendor/beliefspace-${basename(folder)}-${manifest.version}.tgz`));
    return { ...workspace, tarball, project, installed: [...needed].map((location) => nodes.get(location).name) };
  });
}
