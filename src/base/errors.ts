import { asProperty, type Remedy, remediesIn, worded } from './remedies.js';

/** Why a call failed. Codes are stable; messages may improve. */
export type ErrorCode =
  /** An option, flag or argument is wrong. */
  | 'bad-option'
  /** One record is malformed. `skipBadRows` goes past these. */
  | 'bad-row'
  /** A whole input is malformed, damaged or ambiguous. */
  | 'bad-input'
  /** The bytes are not text in the encoding that was assumed. */
  | 'bad-encoding'
  /** There are too few rows, labels or terms for the job. */
  | 'too-little-data'
  /** The input is past a documented limit. */
  | 'limit'
  /** The bytes are not a whole model. */
  | 'bad-model'
  /** The model was saved in a later format. */
  | 'newer-model'
  /** A final model cannot be updated. */
  | 'final-model'
  /** Models, or a model and data, do not belong together. */
  | 'mismatch'
  /** A target or a requirement was not reached. Nothing is saved. */
  | 'unmet'
  /** The system refused a file, a port or a program. */
  | 'system';

/** Where in the user's data something is. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

/**
 * Every expected failure. The message says where, what, and what to do.
 *
 * @example
 * try {
 *   await train(read('tickets.csv'));
 * } catch (error) {
 *   if (error instanceof BagwiseError && error.code === 'bad-row') console.log(error.file, error.line);
 * }
 */
export class BagwiseError extends Error {
  override readonly name = 'BagwiseError';
  readonly code: ErrorCode;
  readonly file: string | undefined;
  readonly line: number | undefined;
  /** The options that the message names, each with the value that it advises, if any. */
  readonly remedies: readonly Remedy[];
  /** @internal The message's template, without its place. */
  readonly problem: string;

  constructor(code: ErrorCode, problem: string, { file, line }: Place = {}) {
    super(worded(placed(problem, { file, line }), asProperty));
    this.remedies = remediesIn(problem);
    this.code = code;
    this.problem = problem;
    this.file = file;
    this.line = line;
  }
}

/** `FILE:LINE: message`, with as much of the place as is known. */
export function placed(message: string, { file, line }: Place): string {
  if (file === undefined) return line === undefined ? message : `example ${line}: ${message}`;
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

/** An error's whole message as a template, to word for the command or to put inside another message. */
export function templateOf(error: unknown): string {
  return error instanceof BagwiseError ? placed(error.problem, error) : (error as Error).message;
}

/** Gives a place to an error that was thrown by code that does not know one. Other errors pass through. */
export function locate(error: unknown, place: Place): unknown {
  const lacksPlace = error instanceof BagwiseError && error.file === undefined && error.line === undefined;
  return lacksPlace ? new BagwiseError(error.code, error.problem, place) : error;
}
