import { createField, elementCount, fieldFromBytes, bytesOf, type Field } from '../../core/field';
import type { Job } from '../../core/job';
import { memo } from '../../core/memo';
import { nextPowerOfTwo, roundUp } from '../../core/numbers';
import { limits } from '../../core/limits';
import type { Sources } from '../../core/sources';
import type { Span } from '../../core/syntaxTree';
import { RECORDS } from '../device';
import { readField } from '../readback';
import type { Run, Runner } from '../runner';
import { compileProbe, runProbe } from './common';
import { markWatched } from './markWatched';
import { rewriteForWatch, TRACE_LENGTH } from './watchRewrite';

export interface Watch extends Span {
  file: string;
  /** The pass to show, if several reach the expression. By default, the first. */
  pass?: string;
}

/** How invocations are laid out as a picture. */
export interface Grid {
  /** The extent of the global invocation ids that are shown. */
  extent: number[];
  width: number;
  height: number;
  /** The output that has a texel for each invocation, if one does. */
  output?: string;
}

export interface Watched {
  type: string;
  constant?: string;
  /** Those in which the expression was evaluated. */
  passes: string[];
  recorded?: {
    pass: string;
    grid: Grid;
    /** Each invocation's last value: [height, width, components]. */
    values: Field;
    /** How often each evaluated it. */
    counts: Field;
    /** The chosen invocation's values in order, as far as they are listed: [turns, components]. */
    trace?: { invocation: number[]; count: number; values: Field };
  };
  /** The run that made the records. */
  run?: Run;
}

const compileByKey = memo(async (device: GPUDevice, key: string) => {
  const { sources, file, start, end } = JSON.parse(key) as Watch & { sources: Sources };
  const { files, translated } = sources;
  const mark = (text: string) => markWatched(text, { start, end }).marked;
  // In another language, a watch is one of the generated WGSL.
  const marked = translated
    ? { translated: { ...translated, wgsl: mark(translated.wgsl) } }
    : { files: { ...files, [file]: mark(files[file]) } };
  const { program, rewritten } = await compileProbe(device, { ...sources, ...marked }, rewriteForWatch);
  return { program, layout: rewritten.layout };
}, 8);

export function compileWatch(
  device: GPUDevice,
  sources: Sources,
  { file, start, end }: Watch,
): ReturnType<typeof compileByKey> {
  return compileByKey(device, JSON.stringify({ sources, file, start, end }));
}

/**
 * Runs a job with one expression recorded. A first run measures the passes, since an indirect one has no size
 * until it has run. `choose` picks the texel of the picture whose values are listed.
 */
export async function runWatch(
  runner: Runner,
  job: Job,
  watch: Watch,
  choose: (grid: Grid) => { x: number; y: number } | undefined = () => undefined,
): Promise<Watched> {
  const { device } = runner;
  const { program, layout } = await compileWatch(device, job.sources, watch);
  const { type, constant, dtype, components, entries, traceAt, cellsAt } = layout;
  if (constant !== undefined) return { type, constant, passes: [] };

  const record = async (entry: number, extent: number[], chosen: number) => {
    const values = {
      texelscope_words: cellsAt + elementCount(extent) * (components + 1),
      texelscope_pass: entry,
      texelscope_grid: extent,
      texelscope_chosen: chosen,
    };
    const run = await runProbe(runner, job, { program, values });
    return { run, words: (await readField(device, run.fields.find(RECORDS)!)).data as Uint32Array };
  };
  const { words: header } = await record(0, [0, 0, 0], 0);
  const passes = entries.filter((_, index) => header[4 * index + 3]).map(({ name }) => name);
  if (passes.length === 0) return { type, passes };

  const pass = passes.find((name) => name === watch.pass) ?? passes[0];
  const entry = entries.findIndex(({ name }) => name === pass);
  const grid = gridFor([...header.subarray(4 * entry, 4 * entry + 3)], entries[entry].groupSize, job);
  const { extent, width, height } = grid;
  const cells = elementCount(extent);
  const texel = choose(grid);
  const chosen = texel && texel.x < width ? texel.y * width + texel.x : cells;
  const { run, words } = await record(entry, extent, chosen);

  const counts = createField('u32', [height, width]);
  const bits = createField('u32', [height, width, components]);
  for (let cell = 0, at = cellsAt; cell < cells; cell++) {
    counts.data[cell] = words[at++];
    for (let part = 0; part < components; part++) bits.data[cell * components + part] = words[at++];
  }
  const typed = (field: Field) => fieldFromBytes(dtype, field.shape, bytesOf(field));
  const listed = Math.min(counts.data[chosen], TRACE_LENGTH);
  const trace =
    chosen < cells
      ? {
          invocation: extent.map(
            (side, axis) => Math.floor(chosen / elementCount(extent.slice(0, axis))) % side,
          ),
          count: counts.data[chosen],
          values: typed(
            createField('u32', [listed, components], words.subarray(traceAt, traceAt + listed * components)),
          ),
        }
      : undefined;
  return { type, passes, run, recorded: { pass, grid, values: typed(bits), counts, trace } };
}

/** An output's own shape if the pass just covers it; otherwise x across, and y and z down. A long row is wrapped. */
function gridFor(extent: number[], groupSize: number[], { outputs }: Job): Grid {
  const covers = (sides: number[]) =>
    sides.every((side, axis) => roundUp(side, groupSize[axis]) === extent[axis]);
  for (const [output, { shape }] of Object.entries(outputs)) {
    const [height, width = 0] = shape;
    const fitting = [
      [width, height, 1],
      [width * height, 1, 1],
    ].find(covers);
    if (fitting) return { extent: fitting, width, height, output };
  }
  const cells = elementCount(extent);
  const wraps = cells === extent[0] || Math.max(extent[0], cells / extent[0]) > limits.pictureSide;
  const width = wraps ? nextPowerOfTwo(Math.sqrt(cells)) : extent[0];
  return { extent, width, height: Math.ceil(cells / width) };
}
