import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../core/errors';

interface Props {
  /** What is inside, as in "The editor". */
  subject: string;
  /** A change of this tries again. */
  retryOn?: unknown;
  loading?: ReactNode;
  children: ReactNode;
}

/** Keeps a part that fails to load or to draw from taking the page, and the user's work, with it. */
export class Guard extends Component<Props, { failure?: string; retryOn?: unknown }> {
  override state: { failure?: string; retryOn?: unknown } = {};

  static getDerivedStateFromError(error: unknown): object {
    return { failure: messageOf(error) };
  }

  static getDerivedStateFromProps({ retryOn }: Props, state: Guard['state']): object | null {
    return retryOn === state.retryOn ? null : { retryOn, failure: undefined };
  }

  override render(): ReactNode {
    const { subject, loading = <p className="empty">Loading…</p>, children } = this.props;
    if (this.state.failure === undefined) return <Suspense fallback={loading}>{children}</Suspense>;
    return (
      <p className="empty" role="alert">
        {subject} could not be shown ({this.state.failure}). Reload the page to try again; your work is kept
        in its address.
      </p>
    );
  }
}
