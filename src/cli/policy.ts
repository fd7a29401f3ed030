/**
 * The site's content security policy. With no eval and no other origin, a link cannot run script and the user's
 * data has nowhere to go. Monaco needs inline styles, two decoders WebAssembly, an exported panel a data: picture,
 * and the preview of an embedded figure a frame.
 */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
