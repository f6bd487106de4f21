/** A folder of src/ imports only from itself and from the layers before it. */
const PORTABLE = [
  'base',
  'text',
  'encoder',
  'weights',
  'counts',
  'metrics',
  'model',
  'learn',
  'evaluate',
  'picking',
  'formats',
];
const LAYERS = [
  ...PORTABLE.map((folder) => [folder]),
  ['node'],
  ['web'],
  ['report', 'server', 'spark', 'labelling'],
  ['cli'],
];

const inside = (folders) => `^src/(${folders.join('|')})/`;
const portable = [inside(PORTABLE), '^src/(encoder|index|predict)\\.ts$'];

const layerRules = LAYERS.flatMap((layer, at) =>
  layer.map((folder) => ({
    name: `layer-${folder}`,
    from: { path: inside([folder]) },
    to: { path: '^src/', pathNot: inside([...LAYERS.slice(0, at).flat(), folder]) },
  })),
);

export default {
  forbidden: [
    ...layerRules,
    { name: 'folder-without-layer', from: {}, to: { path: '^src/[^/]+/', pathNot: inside(LAYERS.flat()) } },
    { name: 'portable-uses-node', from: { path: portable }, to: { dependencyTypes: ['core'] } },
    { name: 'portable-uses-node-folder', from: { path: portable }, to: { path: '^src/', pathNot: portable } },
    { name: 'browser-uses-node', from: { path: '/browser/' }, to: { dependencyTypes: ['core'] } },
    { name: 'cycle', from: {}, to: { circular: true } },
    { name: 'unresolved', from: {}, to: { couldNotResolve: true } },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    exclude: '^src/.*\\.test\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
