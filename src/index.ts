export type { Note, Progress } from './base/controls.js';
export type { Example } from './base/documents.js';
export type { Examples } from './base/source.js';
export { type Audit, type AuditOptions, audit } from './evaluate/audit/audit.js';
export { type CompareOptions, compare, type ModelComparison } from './evaluate/compare/compare.js';
export {
  type CrossValidateOptions,
  type CrossValidation,
  crossValidate,
} from './evaluate/cross-validation/cross-validate.js';
export { type Drift, type DriftOptions, drift } from './evaluate/drift/drift.js';
export { score } from './evaluate/score/score.js';
export { type Shares, type SharesOptions, shares } from './evaluate/shares/shares.js';
export { evaluate } from './evaluate/test/evaluate.js';
export type { EvaluateOptions, ScoreOptions } from './evaluate/test/options.js';
export { type CalibrateOptions, calibrate } from './learn/calibration/calibrate.js';

export type { TrainOptions } from './learn/options.js';
export { train } from './learn/train.js';
export type { Evaluation, TestResult } from './metrics/evaluation.js';
export { type PickedRow, type PickOptions, pick } from './picking/pick.js';
export * from './predict.js';
