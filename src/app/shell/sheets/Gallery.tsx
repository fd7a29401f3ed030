import type { ReactNode } from 'react';
import { labTitles } from '../../../labs';
import { Dialog } from '../../../viewer/Dialog';
import { openPreset } from '../../actions';
import { attempt } from '../../notices';
import { useDocument } from '../../store';
import { useAllLabs } from './allLabs';
import { COVER, coverPath } from './covers';
import './gallery.css';

/** Every lab's presets, each with a picture of its result. */
export default function Gallery({ onClose }: { onClose: () => void }): ReactNode {
  const labs = useAllLabs();
  const current = useDocument(({ work }) => `${work.lab} ${work.preset}`);
  const sectionId = (lab: string) => `gallery-${lab}`;
  return (
    <Dialog title="Gallery" className="gallery" onClose={onClose}>
      <div className="gallery-labs" role="group" aria-label="Scroll to a lab">
        {labs.map(({ id }) => (
          <button key={id} onClick={() => document.getElementById(sectionId(id))!.scrollIntoView()}>
            {labTitles[id]}
          </button>
        ))}
      </div>
      <div className="gallery-list">
        {labs.length === 0 && <p className="empty">Loading…</p>}
        {labs.map(({ id: lab, presets }) => (
          <section key={lab} id={sectionId(lab)} aria-label={labTitles[lab]}>
            <h3>{labTitles[lab]}</h3>
            {presets.map((preset) => (
              <button
                key={preset.id}
                aria-current={current === `${lab} ${preset.id}`}
                onClick={() => {
                  onClose();
                  attempt(openPreset(lab, preset));
                }}
              >
                <img src={coverPath(lab, preset.id)} alt="" loading="lazy" {...COVER} />
                <b>{preset.title}</b>
                <span className="muted">{preset.caption}</span>
              </button>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
