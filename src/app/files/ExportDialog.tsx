import type { ReactNode } from 'react';
import { describeType } from '../../core/field';
import { referencedOutputs } from '../../core/job';
import { counted } from '../../core/text';
import { Dialog } from '../../viewer/Dialog';
import { attempt, notify } from '../notices';
import { failureOf, useRun } from '../run/state';
import { fieldsOf, saveCase, saveDocument, saveField, savePanel } from './exports';
import { forgetUnusedFiles } from './keptFiles';
import { savablePanels } from './panelImage';
import './export.css';

async function forgetOtherFiles(): Promise<void> {
  notify(`Forgot ${counted(await forgetUnusedFiles(), 'stored file')} that no tab and no draft uses`);
}

export default function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  // The pictures of a document that does not run are of an earlier one.
  const a = useRun((state) => (failureOf(state) ? undefined : state.a));
  const b = useRun((state) => state.b);
  const row = (title: string, note: ReactNode, choices: Record<string, () => Promise<void>>) => (
    <div className="export" key={title} role="group" aria-label={title}>
      <div>
        {title} {note}
      </div>
      {Object.entries(choices).map(([label, save]) => (
        <button
          key={label}
          onClick={() => {
            onClose();
            attempt(save());
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
  const help = (text: string) => <p className="help">{text}</p>;

  return (
    <Dialog title="Export" onClose={onClose}>
      <div className="exports">
        <h3>Work</h3>
        {row(
          'Document',
          help('With the code and the data that it uses. Opens here and in the command line.'),
          {
            '.texelscope': saveDocument,
          },
        )}
        {a &&
          referencedOutputs(a.job).length > 0 &&
          row(
            'Conformance case',
            help("This run's inputs and the reference's answers, for texelscope check."),
            { '.zip': () => saveCase(a) },
          )}
        {!a && help('Panels and fields can be saved once the document runs.')}
        {a && (
          <>
            <h3>Panels</h3>
            {savablePanels(a, b).map((panel) =>
              row(panel.title, undefined, { PNG: () => savePanel(a, panel) }),
            )}
            <h3>Fields, with their exact values</h3>
            {fieldsOf(a).map(([name, type]) =>
              row(name, <code>{describeType(type)}</code>, {
                '.npy': () => saveField(a, name, 'npy'),
                EXR: () => saveField(a, name, 'exr'),
                Raw: () => saveField(a, name, 'raw'),
              }),
            )}
          </>
        )}
        <h3>This browser</h3>
        {row('Stored files', help('Files that you opened stay here, so that their links keep working.'), {
          'Forget the others': forgetOtherFiles,
        })}
      </div>
    </Dialog>
  );
}
