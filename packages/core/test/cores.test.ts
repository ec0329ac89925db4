import { expect, test } from '@jest/globals';
import { cpuQuota } from '../src/cores.js';

const quotaOf = (membership, files) =>
  cpuQuota((path) => (path === '/proc/self/cgroup' ? membership : (files[path.replace('/sys/fs/cgroup', '')] ?? '')));

test('the CPU quota is the least of a control group and those above it', () => {
  expect(quotaOf('0::/\n', { '/cpu.max': '150000 100000\n' })).toBe(1.5);
  expect(quotaOf('0::/pod/app\n', { '/pod/cpu.max': '200000 100000\n', '/pod/app/cpu.max': 'max 100000\n' })).toBe(2);
  const legacy = (quota) => ({ '/cpu/cpu.cfs_quota_us': `${quota}\n`, '/cpu/cpu.cfs_period_us': '100000\n' });
  expect(quotaOf('5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/\n', legacy(300000))).toBe(3);
  expect(quotaOf('4:cpu,cpuacct:/\n', legacy(-1))).toBe(Infinity);
  expect(quotaOf('', {})).toBe(Infinity);
});
