import { useEffect, useMemo, type ReactNode } from 'react';
import type { Field } from '../../core/field';
import type { Job } from '../../core/job';
import type { Meaning } from '../../core/panels';
import { Memory } from '../../engine/memory';
import type { Shown } from '../../viewer/labView';
import { Picture } from '../../viewer/picture/Picture';
import { actions } from '../actions';
import { useDocument } from '../store';
import { OWN_SPACE } from './state';

/** The space of the panel that shows `output` texel for texel, if there is one. */
export function spaceOf(job: Job, output?: string): string | undefined {
  const panel = job.lab
    .panels(job)
    .filter((each) => 'field' in each)
    .find(({ field }) => field === `out_${output}`);
  const same = String(panel?.as?.shape.slice(0, 2)) === String(job.outputs[output ?? '']?.shape.slice(0, 2));
  return panel && (!panel.as || same) ? panel.space : OWN_SPACE;
}

interface Props {
  /** The run that this is about. */
  shown: Shown;
  title: string;
  field: Field;
  meaning: Meaning;
  space?: string;
}

/** A field that the page worked out itself, drawn like any other. */
export function HostPicture({ shown: { gpu, job }, title, field, meaning, space }: Props): ReactNode {
  const view = useDocument((state) => state.view);
  const memory = useMemo(() => new Memory(gpu.device), [gpu]);
  useEffect(() => () => memory.trim(() => false), [memory]);
  const shown = useMemo(
    () => ({ gpu, job, field: () => memory.upload('picture', field) }),
    [gpu, job, memory, field],
  );
  const panel = useMemo(
    () => ({ id: `probe ${title}`, title, field: title, meaning, space }),
    [title, meaning, space],
  );
  return <Picture shown={shown} panel={panel} view={view} actions={actions} />;
}
