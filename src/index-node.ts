// `bagwise` as Node imports it: the portable library, with threads for the examples that a program holds in memory,
// and encoders by name.

import { provideRowTrainer } from './learn/train.js';
import { trainAside } from './node/threads/train-aside.js';
import { provideThreads } from './base/jobs.js';
import { provideEncoders } from './encoder/lookup.js';
import { getEncoder } from './node/encoders/get-encoder.js';
import { threadedExecutor } from './node/threads/executor.js';

provideThreads(threadedExecutor);
provideEncoders(getEncoder);
provideRowTrainer(trainAside);

export * from './index.js';
