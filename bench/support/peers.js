import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CACHE, stop } from './cache.js';

export const CORES = String(availableParallelism());

export const peerFile = (name) => fileURLToPath(new URL(`../peers/${name}`, import.meta.url));

function install(...command) {
  const { status } = spawnSync(command[0], command.slice(1), { stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) stop(`The benchmark needs a peer that it could not install. It tried: ${command.join(' ')}`);
}

/** A program on the path, installed from Debian's package if it is missing. */
export function program(name, debianPackage = name) {
  if (!process.env.PATH.split(delimiter).some((folder) => existsSync(resolve(folder, name)))) {
    install('apt-get', 'update', '-qq');
    install('apt-get', 'install', '-y', '-qq', debianPackage);
  }
  return name;
}

/** The Python that `variable` names, or else that of an environment which is made from conda-forge on first use. */
export function condaPython(variable, name, ...packages) {
  const path = process.env[variable] ?? join(CACHE, name, 'bin/python');
  if (!existsSync(path) && process.env[variable] !== undefined) stop(`${variable} names ${path}, which is not there.`);
  if (!existsSync(path))
    install('micromamba', 'create', '-y', '-p', join(CACHE, name), '-c', 'conda-forge', ...packages);
  return path;
}

const python = () => condaPython('BAGWISE_PYTHON', 'peers', 'scikit-learn', 'vowpalwabbit', 'setuptools<80');

export const scikit = (...args) => [python(), peerFile('scikit.py'), ...args];

export const fastText = (...args) => [program('fasttext'), ...args];

const vowpalWabbit = (...args) => [python(), '-m', 'vowpalwabbit', '--quiet', ...args];
export const vwTrain = (data, model) =>
  vowpalWabbit('-d', data, '-b', '22', '--loss_function', 'logistic', '-f', model);
export const vwPredict = (data, model) => vowpalWabbit('-d', data, '-t', '-i', model, '-p', '/dev/stdout');

/** Runs one of the JavaScript classifiers, whose packages stay out of bagwise's own package.json. */
export function javaScript(...args) {
  if (!existsSync(peerFile('node_modules'))) install('npm', 'ci', '--prefix', peerFile(''), '--ignore-scripts');
  return [process.execPath, peerFile('classify.js'), ...args];
}

/** The Node 24 that BAGWISE_NODE_24 names, or else one that is installed from conda-forge on first use. */
export function node24() {
  const path = process.env.BAGWISE_NODE_24 ?? join(CACHE, 'node24/bin/node');
  if (!existsSync(path))
    install('micromamba', 'create', '-y', '-p', join(CACHE, 'node24'), '-c', 'conda-forge', 'nodejs=24');
  return path;
}

const ONNX_MODEL = 'Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/onnx/model_quantized.onnx';

/** A folder with ONNX Runtime's two packages, which are large, and the quantised copy of the `english` encoder. */
export async function onnxRuntime() {
  const folder = join(CACHE, 'onnx');
  if (!existsSync(join(folder, 'model.onnx'))) {
    install(
      'npm',
      'install',
      '--prefix',
      folder,
      '--ignore-scripts',
      'onnxruntime-web@1.31.1',
      'onnxruntime-node@1.31.1',
    );
    const response = await fetch(`${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/${ONNX_MODEL}`);
    if (!response.ok) stop(`The benchmark could not download ${ONNX_MODEL}: status ${response.status}.`);
    writeFileSync(join(folder, 'model.onnx'), Buffer.from(await response.arrayBuffer()));
  }
  return folder;
}
