import { BagwiseError } from '../../base/errors.js';

/** What a trial reading gives, or nothing if the input does not allow it. */
export function attempt<Result>(trial: () => Result): Result | undefined {
  try {
    return trial();
  } catch (error) {
    if (error instanceof BagwiseError) return undefined;
    throw error;
  }
}
