// Has the service worker keep the whole site, and shows when it has.
import { config } from "./config.js";

// Plain HTTP has no service workers. All else works without one.
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register(`${config.root}service-worker.js`, { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    document.documentElement.dataset.offline = "";
  } catch {
    // The site stays an ordinary website.
  }
}
