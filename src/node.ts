export { BagwiseError } from './base/errors.js';
export { parseMail } from './formats/mail/mail.js';
export type { ReadOptions } from './formats/options.js';
export { getEncoder } from './node/encoders/get-encoder.js';
export { read } from './node/files/read.js';
export { loadModel, saveModel } from './node/store/model-files.js';
