// Times one call of a built workflow. It is plain JavaScript, so that no TypeScript loader adds to its time or memory.
const [entry, name, ...args] = JSON.parse(process.argv[2]);
const workflows = await import(`@beliefspace/workflows/${entry}`);
const start = performance.now();
await workflows[name](...args);
console.log((performance.now() - start) / 1000);
