// Fetching a part of zscope once, and again after a failure.

const RETRY_PAUSE_MILLIS = 700;

/**
 * Keeps what `load` gives, but not a failure: it tries once more by itself, and afresh at the next call.
 * @template T
 * @param {(failures: number) => Promise<T>} load
 * @returns {() => Promise<T>}
 */
export function onDemand(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  let failures = 0;

  async function loadOrRetry() {
    try {
      return await load(failures);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE_MILLIS));
      return await load(++failures);
    }
  }

  /** @param {unknown} error @returns {never} */
  function forget(error) {
    failures++;
    loading = undefined;
    throw error;
  }

  return () => (loading ??= loadOrRetry().catch(forget));
}

/**
 * A browser remembers that an address failed to import, so each new try needs an address of its own.
 * @param {string} url
 * @param {number} failures
 */
export function importModule(url, failures) {
  const address = failures > 0 ? `${url}${url.includes("?") ? "&" : "?"}try=${failures}` : url;
  return import(address);
}

/** @param {string} url */
export async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}
