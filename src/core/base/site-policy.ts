/** The content security policy of the site: nothing may come from, or go to, another origin. */
export const SITE_POLICY = [
  "default-src 'none'",
  // The HCL parser is WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  // Monaco colours its lines with inline styles.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
