import type { Task } from '../../../core/lab';
import { nextPowerOfTwo } from '../../../core/numbers';
import type { Explanation, Step, Texel } from '../../../core/panels';
import { counted, formatNumber, formatValue } from '../../../core/text';
import type { SampleParams } from '../params';
import { Sampler, sourceOf, waveOf } from './reference';

/** Lanes are pictured in rows of this many: a power of two, so that waves line up. */
export function laneColumns({ coords }: Task['inputs']): number {
  return nextPowerOfTwo(Math.sqrt(coords.shape[0]));
}

export function explainLane(task: Task<SampleParams>, { x, y }: Texel): Explanation | undefined {
  const { inputs, params } = task;
  const columns = laneColumns(inputs);
  const lane = y * columns + x;
  if (x >= columns || lane >= inputs.coords.shape[0]) return undefined;
  const wave = waveOf(task, lane);
  const source = sourceOf(task, wave, lane);
  const title = `Lane ${lane} is in wave ${wave.first / params.waveSize}`;
  if (source < 0)
    return { steps: [{ title, text: 'It is off, so it gets zeros and has no say in the wave.' }] };

  const verdict =
    wave.dissenters.length === 0
      ? 'Every active lane asks for the same, so one fetch serves them all.'
      : `${counted(wave.dissenters.length, 'lane asks', 'lanes ask')} for something else, ${params.originalQuirks ? "but the original does not check, and all get the leader's fetch" : 'so each fetches for itself'}.`;
  const coordsOf = (name: string, of: number) => [
    name,
    ...[0, 1, 2].map((part) => formatValue(inputs.coords, 3 * of + part)),
  ];
  const sampler = new Sampler(task);
  const { level, lod, ...place } = sampler.placeOf(source);
  const steps: Step[] = [
    {
      title,
      text: `${wave.leader === lane ? 'It is the leader' : `Lane ${wave.leader} leads`}. ${verdict}`,
      table: {
        head: ['', 'u', 'v', 'lod'],
        rows: [coordsOf('this lane', lane), coordsOf('leader', wave.leader)],
      },
    },
    {
      title: source === lane ? 'It gets its own fetch' : `It gets the fetch of lane ${source}`,
      text: `Level ${lod} is ${level.width} × ${level.height}, and is read at (${formatNumber(place.x)}, ${formatNumber(place.y)}), ${params.filter}.`,
      table: {
        head: ['red', 'green', 'blue', 'alpha'],
        rows: [Array.from(sampler.fetch(source), (value) => formatNumber(value))],
      },
    },
  ];
  const width = Math.min(columns, params.waveSize);
  const corner = (of: number) => ({ x: of % columns, y: Math.floor(of / columns) });
  return {
    steps,
    marks: [
      { ...corner(wave.first), width, height: Math.ceil((wave.end - wave.first) / width), role: 'area' },
      { ...corner(source), width: 1, height: 1, role: 'chosen' },
    ],
  };
}
