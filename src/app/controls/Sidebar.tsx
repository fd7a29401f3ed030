import type { ReactNode } from 'react';
import { applyPreset } from '../actions';
import { Inputs } from '../files/Inputs';
import { useLab } from '../labs';
import { useDocument } from '../store';
import { Parameters } from './Parameters';
import './controls.css';

export function Sidebar(): ReactNode {
  const work = useDocument((state) => state.work);
  const lab = useLab();
  const preset = lab.presets.find(({ id }) => id === work.preset);
  return (
    <aside className="sidebar" aria-label="Controls" key={work.lab}>
      <section className="group">
        <h2>Preset</h2>
        <select
          aria-label="Preset"
          value={preset?.id ?? ''}
          onChange={({ target }) => applyPreset(lab.presets.find(({ id }) => id === target.value)!)}
        >
          {!preset && <option value="">Choose a preset…</option>}
          {lab.presets.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </section>
      <Inputs lab={lab} side={work.a} />
      <Parameters lab={lab} side={work.a} />
    </aside>
  );
}
