import { createElement, lazy, type ComponentType, type FunctionComponent } from 'react';

const renewals = new Set<() => void>();

type Part<Props> = FunctionComponent<Props> & {
  /** Loads it ahead, so that it is drawn at once when its time comes. A failure is left for then. */
  preload: () => Promise<unknown>;
};

/** React's `lazy`, which would keep a failure for good. This one loads again once a `Guard` has reported it. */
export function lazyPart<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): Part<Props> {
  const fresh = (): ComponentType<Props> =>
    lazy(() =>
      load().catch((error: unknown) => {
        renewals.add(() => (part = fresh()));
        throw error;
      }),
    );
  let part = fresh();
  let drawn = false;
  const Lazy = (props: Props) => {
    drawn = true;
    return createElement(part, props);
  };
  // To swap a part that is already on the page would reset it.
  Lazy.preload = () =>
    load()
      .then((loaded) => drawn || (part = loaded.default))
      .catch(() => {});
  return Lazy;
}

export function forgetFailedParts(): void {
  for (const renew of renewals) renew();
  renewals.clear();
}
