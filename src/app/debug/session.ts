import { useCallback, useEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { Job } from '../../core/job';
import type { ProbeOptions } from '../../engine/probes/common';
import type { Witness } from '../../engine/probes/inspect/findings';
import { findWriter } from '../../engine/probes/inspect/writer';
import type { Lane } from '../../engine/probes/trace/lane';
import { stepOfWitness } from '../../engine/probes/trace/moves';
import { trace, type Trace } from '../../engine/probes/trace/trace';
import type { Runner } from '../../engine/runner';
import type { Shown } from '../../viewer/labView';
import { useDocument } from '../store';
import { changePlace, type DebugPlace } from './place';
import { useDebug, type Goal } from './state';
import { stretchOf } from './stretchOf';
import { useProbe } from './useProbe';

interface Session {
  job: Job;
  trace: Trace;
  into?: string[];
  /** Why this is not the invocation that was asked for. */
  note?: string;
}

/** The step at which the debugger stands. */
export interface Stop extends Session {
  lane: Lane;
  laneIndex: number;
  index: number;
}

const useSession = create<{ session?: Session }>(() => ({}));

/** Nothing while the trace for the present place is still to be made. After an edit, it is of the code before. */
export function useStop(): Stop | undefined {
  const session = useSession((state) => state.session);
  const place = useDocument(({ view }) => view.debug);
  return useMemo(() => {
    const laneIndex = session && place && laneFor(session, place);
    if (laneIndex === undefined) return undefined;
    const lane = session!.trace.group.lane(laneIndex);
    return { ...session!, lane, laneIndex, index: Math.min(place!.step ?? 0, lane.steps.length - 1) };
  }, [session, place]);
}

/** A lane whose slice was too short is traced again, with the long one. */
function laneFor({ trace: { group, dispatch }, into }: Session, place: DebugPlace): number | undefined {
  const lane =
    dispatch === place.dispatch && String(into) === String(place.into) ? group.laneOf(place.id) : undefined;
  return lane === undefined || (group.lane(lane).isCut && lane !== group.laneOf(group.chosen))
    ? undefined
    : lane;
}

export function moveTo({ trace: { group }, laneIndex }: Stop, step: number, lane = laneIndex): void {
  changePlace({ id: group.idOf(lane), step }, group.lane(lane).steps[step].site.place.file);
}

async function witnessFor(
  runner: Runner,
  shown: Shown,
  goal: Goal,
  options: ProbeOptions,
): Promise<Witness | undefined> {
  if ('witness' in goal) return goal.witness;
  const stretch =
    'stretch' in goal ? goal.stretch : stretchOf(shown, goal.selected, useDebug.getState().clickedPanel);
  return stretch && findWriter(runner, shown.job, stretch, options);
}

/** Keeps a trace of the present job for the debugger's place, and turns a goal into a place. */
export function useTracing(shown: Shown): { failure?: string; stage?: string; busy: boolean } {
  const { job } = shown;
  const goal = useDebug((state) => state.goal);
  const place = useDocument(({ view }) => view.debug);
  const isReady = useStop()?.job === job && !goal;
  // A step within the lane needs no new trace.
  const asked = JSON.stringify(goal ? {} : { id: place?.id, dispatch: place?.dispatch, into: place?.into });

  const probe = useCallback(
    async (runner: Runner, options: ProbeOptions) => {
      const witness = goal && (await witnessFor(runner, shown, goal, options));
      const request: DebugPlace = goal ? (witness?.invocation ?? { id: [0, 0, 0] }) : JSON.parse(asked);
      const traced = await trace(runner, job, request, options);
      options.signal?.throwIfAborted();
      const { group, dispatch } = traced;
      const lane = group.lane(group.laneOf(group.chosen)!);
      const kept = Math.min(useDocument.getState().view.debug?.step ?? 0, lane.steps.length - 1);
      const step = witness ? stepOfWitness(lane, witness) : goal ? 0 : kept;
      const note =
        goal && !witness
          ? 'No invocation wrote what is selected, so this is the first of the run'
          : undefined;
      useSession.setState({ session: { job, trace: traced, into: request.into, note } });
      changePlace({ id: request.id, dispatch, step, into: request.into }, lane.steps[step].site.place.file);
      useDebug.setState({ goal: undefined });
    },
    // oxlint-disable-next-line react/exhaustive-deps -- `shown` is new after each run, but only its job matters here.
    [job, goal, asked],
  );
  const { failure, stage, busy } = useProbe(shown, isReady ? undefined : probe);
  useEffect(() => () => useSession.setState({ session: undefined }), []);
  return isReady ? { busy: false } : { failure: busy ? undefined : failure, stage, busy };
}
