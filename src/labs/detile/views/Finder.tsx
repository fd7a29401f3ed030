import { proxy } from 'comlink';
import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../../core/errors';
import { parseParam } from '../../../core/params';
import { filterValues } from '../../../core/records';
import { Dialog } from '../../../viewer/Dialog';
import { consoles } from '../consoles';
import type { Dump } from '../dump';
import type { Known } from '../finder/frames';
import type { Thumbnail } from '../finder/thumbnail';
import type { DetileParams } from '../params';
import { withDefaults } from '../paramTable';
import { toolsClient } from './client';
import type { ToolsApi } from './tools.worker';

type Findings = Awaited<ReturnType<ToolsApi['find']>>;

interface Props {
  dump: Dump;
  /** The console that the page is set to. */
  console: string;
  onChoose: (params: DetileParams) => void;
  onClose: () => void;
}

const NUMBERS = { width: 'Width', height: 'Height', layers: 'Layers', byteOffset: 'Byte offset' };
/** Typing must pause this long before the search starts again. */
const TYPING_MS = 300;

function knownOf(typed: Record<string, string>): Known {
  const entries = Object.entries(filterValues(typed, (text) => text.trim() !== ''));
  const known = Object.fromEntries(
    entries.map(([name, text]) => [name, name in NUMBERS ? parseParam(text) : text]),
  );
  withDefaults(known);
  return known;
}

function paint(canvas: HTMLCanvasElement | null, { pixels, width }: Thumbnail): void {
  canvas?.getContext('2d')!.putImageData(new ImageData(pixels, width), 0, 0);
}

/** Searches as soon as it opens, and again whenever what is known changes. Closing it stops the search. */
export default function Finder({ dump, console, onChoose, onClose }: Props): ReactNode {
  const [typed, setTyped] = useState<Record<string, string>>({ console: console === 'any' ? '' : console });
  const [share, setShare] = useState<number>();
  const [outcome, setOutcome] = useState<{ of: object; findings?: Findings; problem?: string }>();
  useEffect(() => {
    const client = toolsClient();
    let wanted = true;
    const search = async () =>
      client.call((api) =>
        api.find(
          dump,
          knownOf(typed),
          proxy((value: number) => setShare(value)),
        ),
      );
    const timer = setTimeout(
      () =>
        search().then(
          (findings) => setOutcome({ of: typed, findings }),
          (error: unknown) => wanted && setOutcome({ of: typed, problem: messageOf(error) }),
        ),
      Object.keys(typed).length > 1 ? TYPING_MS : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
      client.stop(new Error('the search was cancelled'));
    };
  }, [dump, typed]);
  const { findings, problem } = outcome?.of === typed ? outcome : {};
  const field = (name: string) => ({
    value: typed[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
  });
  const { modes, formats } = consoles[typed.console || 'any'];
  const choices = { swizzleMode: ['Mode', modes], showAs: ['Format', formats] } as const;

  return (
    <Dialog title="Find layout" onClose={onClose}>
      <div className="finder">
        <p className="muted">
          The likeliest layouts come first; click one to apply it. Fill in whatever you know to narrow the
          search.
        </p>
        <div className="known">
          <label>
            Console
            <select
              value={typed.console}
              onChange={({ target }) =>
                setTyped({ ...typed, console: target.value, swizzleMode: '', showAs: '' })
              }
            >
              {Object.entries(consoles).map(([name, { label }]) => (
                <option key={name} value={name === 'any' ? '' : name}>
                  {name === 'any' ? 'any' : label}
                </option>
              ))}
            </select>
          </label>
          {Object.entries(choices).map(([name, [label, options]]) => (
            <label key={name}>
              {label}
              <select {...field(name)}>
                <option value="">any</option>
                {options.map((option) => (
                  <option key={option}>{option}</option>
                ))}
              </select>
            </label>
          ))}
          {Object.entries(NUMBERS).map(([name, label]) => (
            <label key={name}>
              {label}
              <input
                type="text"
                inputMode="numeric"
                placeholder={name === 'layers' ? '1' : 'any'}
                {...field(name)}
              />
            </label>
          ))}
        </div>
        {!findings && (
          <p className="empty" role={problem && 'alert'}>
            {problem ?? <progress aria-label="Searching" value={share} />}
          </p>
        )}
        {findings && (
          <ol aria-label="Likely layouts">
            {findings.map(({ params, mode, surface, score, sameAs, thumbnail }, rank) => (
              <li key={rank}>
                <button
                  title={sameAs.length > 0 ? `The same picture as ${sameAs.join(', ')}` : undefined}
                  onClick={() => onChoose(params)}
                >
                  <canvas
                    width={thumbnail.width}
                    height={thumbnail.height}
                    ref={(canvas) => paint(canvas, thumbnail)}
                  />
                  <b>{mode}</b>
                  <span>{surface}</span>
                  <span className="muted">
                    {rank === 0
                      ? 'smoothest'
                      : `${(100 * (score / findings[0].score - 1)).toFixed(1)}% rougher`}
                  </span>
                </button>
              </li>
            ))}
          </ol>
        )}
      </div>
    </Dialog>
  );
}
