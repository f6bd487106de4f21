// The text kernel, and with it the work on whole blocks of folded texts, which a model in a browser does not need.

export { setTerms } from './blocks/ids';
export { tallyTexts, visitTallies } from './blocks/tally';
export { findWinners, setLeads } from './blocks/winners';
export { sortTerms } from './sort';
export * from './text';
export { slots } from './vocabulary';
