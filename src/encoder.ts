export { type Encoder, loadEncoder } from './encoder/encoder.js';
