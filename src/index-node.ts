// `bagwise` as Node imports it: the portable library, with threads for the examples that a program holds in memory,
// and encoders by name.

import { provideThreads } from './base/jobs.js';
import { provideEncoders } from './encoder/lookup.js';
import { provideRowTrainer } from './learn/train.js';
import { getEncoder } from './node/encoders/get-encoder.js';
import { threadedExecutor } from './node/threads/executor.js';
import { trainAside } from './node/threads/train-aside.js';

provideThreads(threadedExecutor);
provideEncoders(getEncoder);
provideRowTrainer(trainAside);

export * from './index.js';
