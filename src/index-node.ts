// `bagwise` as Node imports it: the portable library, with threads for the examples that a program holds in memory.
import { provideThreads } from './base/jobs.js';
import { threadedExecutor } from './node/threads/executor.js';

provideThreads(threadedExecutor);

export * from './index.js';
