export type { Document, Fields } from './base/documents.js';
export { BagwiseError, type ErrorCode } from './base/errors.js';
export type { Remedy } from './base/remedies.js';
export type { ModelDescription } from './model/description.js';
export type { Explanation } from './model/explain/explanation.js';
export { load } from './model/load.js';
export type { Model } from './model/model.js';
export type { Estimate, Method } from './model/model-data.js';
export type { Prediction, PredictOptions } from './model/prediction.js';
