import { useRef, useState, type ReactNode } from 'react';
import { blaming, messageOf } from '../../../core/errors';
import { bytesOf } from '../../../core/field';
import { counted } from '../../../core/text';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import { download, type ToolProps } from '../../../viewer/labTools';
import { Guard } from '../../../viewer/Guard';
import { lazyPart } from '../../../viewer/lazyPart';
import { usePictureTool } from '../../../viewer/pictureTool';
import { withDefaults, type DetileParams } from '../params';
import { planDetile } from '../plan';
import { toolsClient } from './client';
import './tools.css';

const Finder = lazyPart(() => import('./Finder'));
const client = toolsClient();

/** The layout finder's button, and the modder's round trip. */
export default function Tools({ inputs, fileNames, params: given, actions, notify }: ToolProps): ReactNode {
  const [finding, setFinding] = useState(false);
  const [busy, setBusy] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const hasDump = Boolean(inputs.tiled) && !inputs.linear;
  usePictureTool(
    hasDump ? { label: 'Patch the dump with it', open: (picture) => void patch(picture) } : undefined,
  );
  if (!hasDump) return undefined;
  const dump = bytesOf(inputs.tiled);
  const [, stem, ending = ''] = /^(.+?)(\.\w+)?$/s.exec(fileNames.tiled ?? 'sample.bin')!;

  const withLevel = async (work: (params: DetileParams) => Promise<void>) => {
    setBusy(true);
    try {
      const params = withDefaults(given);
      // This refuses a layout that the dump is too short for.
      planDetile({ params, inputs });
      await work(params);
    } catch (error) {
      notify(messageOf(error), 'error');
    }
    setBusy(false);
  };
  const save = (extension: 'dds' | 'png') =>
    withLevel(async (params) => {
      const { blob, warnings } = await client.call((api) => api.save(dump, params, extension));
      download(`${stem}${params.mipLevel > 0 ? `-level-${params.mipLevel}` : ''}.${extension}`, blob);
      if (warnings.length > 0)
        notify(
          `${warnings[0]}. Texels that you do not edit keep their values, and DDS keeps them all.`,
          'error',
        );
    });
  const patch = (picture: File) =>
    withLevel(async (params) => {
      const { blob, changedBytes } = await blaming(picture.name, () =>
        client.call((api) => api.patch(dump, params, picture)),
      );
      download(`${stem}-edited${ending}`, blob);
      notify(`Saved ${stem}-edited${ending}, with ${counted(changedBytes, 'byte')} changed`);
    });

  return (
    <div className="detile-tools">
      <CommandButton
        group="This lab"
        title="Find layout"
        keys={['Q']}
        aria-haspopup="dialog"
        run={() => setFinding(true)}
      />
      <p className="help">Guesses the mode, format and size from the bytes alone.</p>
      <div>
        <CommandButton
          group="This lab"
          title="Save DDS"
          keys={['Y']}
          disabled={busy}
          run={() => void save('dds')}
        />
        <CommandButton
          group="This lab"
          title="Save PNG"
          keys={['Shift+Y']}
          disabled={busy}
          run={() => void save('png')}
        />
      </div>
      <CommandButton
        group="This lab"
        title={busy ? 'Cancel' : 'Open edited picture…'}
        keys={['U']}
        run={() => (busy ? client.stop(new Error('Cancelled')) : picker.current!.click())}
      />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.length) void patch(target.files[0]);
          target.value = '';
        }}
      />
      <p className="help">Gives back your file, with only this level's bytes changed.</p>
      <Guard subject="The finder" loading={null}>
        {finding && (
          <Finder
            dump={dump}
            onClose={() => setFinding(false)}
            onChoose={(params) => {
              setFinding(false);
              actions.setParams({ ...params });
              actions.setView({ camera: undefined, selected: undefined });
            }}
          />
        )}
      </Guard>
    </div>
  );
}
