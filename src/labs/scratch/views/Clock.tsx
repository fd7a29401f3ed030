import { useEffect } from 'react';
import type { Job } from '../../../core/job';
import type { Texel } from '../../../core/panels';
import type { NumberParam, Params } from '../../../core/params';
import { useCommands } from '../../../viewer/commands/registry';
import type { ViewProps } from '../../../viewer/labView';
import { usePointer } from '../../../viewer/pointer';

// Every panel has a clock, so that any one of them can be shown alone. These let just one of them act.
const stepped = new WeakSet<Job>();
let followed: Texel | undefined;

function pointerAt({ params }: Job, texel?: Texel): Params {
  return params.pointer ? { pointer: texel && !texel.space ? [texel.x, texel.y] : [-1, -1] } : {};
}

/** Asks for the next frame once this one is done, and hands the pointer to the program. Draws nothing. */
export default function Clock({ shown: { job, gpu }, view: { selected }, actions }: ViewProps): null {
  useEffect(() => {
    if (!job.params.play) return undefined;
    let request = 0;
    let wanted = true;
    const step = () => {
      if (!wanted || stepped.has(job)) return;
      stepped.add(job);
      const frames = Number((job.lab.params.frame as NumberParam<Params>).max) + 1;
      actions.setParams(
        { frame: (Number(job.params.frame) + 1) % frames, ...pointerAt(job, usePointer.getState().texel) },
        'playing',
      );
    };
    // A software adapter draws on the cores that the page needs, so it is never given work ahead.
    const ready = gpu.software ? gpu.device.queue.onSubmittedWorkDone() : Promise.resolve();
    ready.then(() => (request = requestAnimationFrame(step))).catch(() => {});
    return () => {
      wanted = false;
      cancelAnimationFrame(request);
    };
  }, [job, gpu, actions]);

  useEffect(() => {
    if (selected === followed) return;
    followed = selected;
    if (selected && job.params.pointer && !job.params.play)
      actions.setParams(pointerAt(job, selected), 'pointing');
  }, [job, selected, actions]);

  const { play } = job.params;
  useCommands(
    play === undefined
      ? []
      : [
          {
            group: 'This lab',
            title: play ? 'Pause' : 'Play',
            keys: ['P'],
            run: () => actions.setParams({ play: !play }),
          },
        ],
  );
  return null;
}
