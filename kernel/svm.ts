// The kernel of `auto` and `svm`: the tf-idf matrix of some rows, the three sparse learners on it, and their blend.
export { allocate, allocated, releaseFrom } from './memory';
export { blendWeights, loadWeights } from './svm/blend';
export { collect, prepareLabel, reserveLabels, scoreBayes } from './svm/learners';
export { appendRow, clearColumns, columnCount, columns, dot, reserveMatrix, score, starts } from './svm/matrix';
export { addRow, reserveSolver, resetSolver, setSigns, solve, sweep } from './svm/solver';
