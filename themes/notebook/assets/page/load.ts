// Fetches a script or a data file once, however many figures need it.

export type Load = <T>(address: string) => Promise<T>;

/** After this long a request counts as failed. It goes on, in case it was only slow. */
const patienceMs = 10_000;

const files = new Map<string, { tries: Promise<unknown>[]; failed: boolean }>();

export const load: Load = <T>(address: string) => {
  const file = files.get(address) ?? { tries: [], failed: true };
  files.set(address, file);
  if (file.failed) {
    // A browser remembers a failed import, and queues a request behind a hung one, so a new try needs a new address.
    const { href } = new URL(address + (file.tries.length ? `?${file.tries.length}` : ""), location.href);
    file.tries.push(address.endsWith(".js") ? import(href) : fetch(href).then((response) => response.json()));
    file.failed = false;
  }
  const late = new Promise((_, reject) => setTimeout(reject, patienceMs));
  return Promise.race([Promise.any(file.tries), late]).catch((error) => {
    file.failed = true;
    throw error;
  }) as Promise<T>;
};
