// The steps of a transformer's forward pass. `src/encoder/network.ts` puts them in order.
//
// Every step uses only operations whose results IEEE 754 and WebAssembly fix exactly, and none mixes two texts. So a
// text has the same vector on every machine and in every batch.
export { attend } from './encoder/attention';
export { multiplyPanel, roundRow } from './encoder/linear';
export { addAndNormalise, gelu } from './encoder/rows';
export { allocate } from './memory';
