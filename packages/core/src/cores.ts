/** The cores' worth of time that Linux's control groups grant this process. Node 20 does not look at them. */
export function cpuQuota(read: (path: string) => string): number {
  const membership = read('/proc/self/cgroup');
  const [unified, legacy] = [/^0::(.*)/m, /^\d+:(?:\w+,)*cpu(?:,\w+)*:(.*)/m].map((line) => line.exec(membership)?.[1]);
  // A group is bound by each group above it. In a container, the root of the mount is the container's own group.
  const quotas = (legacy ?? unified ?? '').split('/').map((_, depth, parts) => {
    const group = parts.slice(0, depth + 1).join('/');
    const [quota, period] =
      legacy === undefined
        ? read(`/sys/fs/cgroup${group}/cpu.max`).split(' ')
        : ['quota', 'period'].map((name) => read(`/sys/fs/cgroup/cpu${group}/cpu.cfs_${name}_us`));
    return Number(quota) > 0 ? Number(quota) / Number(period) : Infinity;
  });
  return Math.min(...quotas);
}

/** How many threads can work at once in Node: one per core, within a container's CPU quota. */
export function availableCores(): number {
  // Not imported, since this package also runs in a browser.
  const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
  const quota = cpuQuota((path) => (existsSync(path) ? readFileSync(path, 'utf8') : ''));
  return Math.min(process.getBuiltinModule('node:os').availableParallelism(), Math.ceil(quota));
}
