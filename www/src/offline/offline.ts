/** Keeps the site for use offline, and learns when there is a newer one. */

import { effect, signal } from "@preact/signals";
import { status } from "../state/check.ts";
import { reference } from "../state/reference.ts";

/** Milliseconds that the page must have been idle before the rest of the site is fetched. */
const QUIET = 2_000;

/** A newer version that has been fetched, and waits until the user accepts it. */
export const update = signal<ServiceWorker | undefined>(undefined);

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("./service-worker.js");
  const follow = (worker: ServiceWorker | null) => {
    const offer = () => {
      // The first version of all replaces nothing.
      if (worker?.state === "installed" && registration.active) update.value = worker;
    };
    worker?.addEventListener("statechange", offer);
    offer();
  };
  follow(registration.waiting);
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
}

/** Reloads the page as the newer version, which another tab may have activated already. */
export function applyUpdate(): void {
  const worker = update.value;
  worker?.addEventListener("statechange", () => location.reload());
  if (worker?.state === "installed") worker.postMessage("take over");
  else location.reload();
}

/** Starts the service worker once the engine is up and no check is running, so that it slows neither. */
export function keepOffline(): void {
  if (import.meta.env.MODE !== "production") return;
  const stop = effect(() => {
    if (!reference.value || status.value.state === "checking") return;
    const timer = setTimeout(() => {
      stop();
      // Plain http and some private windows have no service workers. The page works there, but only online.
      register().catch(() => undefined);
    }, QUIET);
    return () => clearTimeout(timer);
  });
}
