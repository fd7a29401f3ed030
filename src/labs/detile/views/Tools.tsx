import { useMemo, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../../core/errors';
import { bytesOf } from '../../../core/field';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import { Guard } from '../../../viewer/Guard';
import { download, type ToolProps } from '../../../viewer/labTools';
import { lazyPart } from '../../../viewer/lazyPart';
import { usePictureTool } from '../../../viewer/pictureTool';
import type { Dump } from '../dump';
import { editedName, splitName } from '../editing/names';
import type { SavedAs } from '../editing/save';
import type { DetileParams } from '../params';
import { withDefaults } from '../paramTable';
import { takeStep, type Step } from '../stepping';
import { toolsClient } from './client';
import StepKeys from './StepKeys';
import './tools.css';

const Finder = lazyPart(() => import('./Finder'));
const client = toolsClient();

const SAVES: [SavedAs, key?: string][] = [['png', 'Shift+Y'], ['dds', 'Y'], ['exr']];

/** The layout finder's button, the keys that step through a file, and the modder's round trip. */
export default function Tools(props: ToolProps): ReactNode {
  const { tiled, palette, linear } = props.inputs;
  const dump = useMemo(
    () => tiled && { tiled: bytesOf(tiled), palette: palette && bytesOf(palette) },
    [tiled, palette],
  );
  return dump && !linear && <DumpTools {...props} dump={dump} />;
}

function DumpTools({
  dump,
  fileNames,
  params: given,
  actions,
  replaceFile,
  notify,
}: ToolProps & { dump: Dump }): ReactNode {
  const [finding, setFinding] = useState(false);
  const [busy, setBusy] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const name = fileNames.tiled ?? 'sample.bin';
  const report = (error: unknown) => notify(messageOf(error), 'error');

  const withLevel = async (work: (params: DetileParams) => Promise<void>) => {
    setBusy(true);
    try {
      await work(withDefaults(given));
    } catch (error) {
      report(error);
    }
    setBusy(false);
  };
  const save = (extension: SavedAs) =>
    withLevel(async (params) => {
      const { blob, warnings } = await client.call((api) => api.save(dump, params, extension));
      const level = params.mipLevel > 0 ? `-level-${params.mipLevel}` : '';
      download(`${splitName(name)[0]}${level}.${extension}`, blob);
      if (warnings.length > 0)
        notify(`${warnings[0]}. Texels that you do not edit keep their values.`, 'error');
    });
  const patch = (picture: File) =>
    withLevel(async (params) => {
      const { blob, changed, summary } = await client.call((api) => api.patch(dump, params, picture));
      if (!changed) return notify(`${picture.name} is the same as this level, so nothing changed`);
      download(editedName(name), blob);
      await replaceFile('tiled', new File([blob], editedName(name)));
      notify(`Saved ${editedName(name)}, with ${summary}.`);
    });
  usePictureTool({ label: 'Patch the dump with it', open: (picture) => void patch(picture) });
  const step = (take: Step) => {
    try {
      const change = takeStep(withDefaults(given), take, dump.tiled.length);
      if (change) actions.setParams({ ...change }, 'step');
      else notify('That step would pass the end of the file', 'error');
    } catch (error) {
      report(error);
    }
  };

  return (
    <div className="detile-tools">
      <CommandButton
        group="This lab"
        title="Find layout"
        keys={['Q']}
        aria-haspopup="dialog"
        run={() => setFinding(true)}
      />
      <p className="help">Guesses the mode, format, size and palette from the bytes alone.</p>
      <div>
        {SAVES.map(([extension, key]) => (
          <CommandButton
            key={extension}
            group="This lab"
            title={`Save ${extension.toUpperCase()}`}
            keys={key ? [key] : undefined}
            disabled={busy}
            run={() => void save(extension)}
          />
        ))}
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
      <p className="help">Saves a copy of the dump with only the edited texels changed.</p>
      <StepKeys onStep={step} />
      <Guard subject="The finder" loading={null}>
        {finding && (
          <Finder
            dump={dump}
            console={String(given.console ?? 'any')}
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
