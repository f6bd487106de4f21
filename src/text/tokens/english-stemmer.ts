// porter2 is CommonJS. Bundlers agree on its named exports only when it is imported statically.
export { stem as stemmer } from 'porter2';
