import type { Fields } from '../../core/field';
import { checkedOutputs, type Job } from '../../core/job';
import type { Loaders } from '../../core/reference/referenceJob';
import { trimRows } from '../../core/rows';
import type { Gpu } from '../../engine/device';
import { loadLab } from '../../labs';
import { withTrack } from '../compare/withTrack';
import { pageLoader } from '../files/loader';
import type { Track } from '../run/track';

export const pageLoaders: Loaders = { loadLab, loader: pageLoader };

export async function outputsOf(track: Track): Promise<Fields> {
  const { job } = track.shown!;
  return trimRows(job, await track.read(checkedOutputs(job)));
}

/** Runs a job in memory of its own, so that the pictures stay as they are. */
export function solveApart(gpu: Gpu, job: Job): Promise<Fields> {
  return withTrack(gpu, job, outputsOf);
}
