// A browser opens only six connections to a server, so one tab listens on behalf of them all: the
// last to be looked at. Web Locks would do, but are missing over plain HTTP.

import { randomToken } from "./games.js";
import { onRemembered, recall, remember } from "./storage.js";

const RENEWAL_MS = 10_000;
/** A hidden tab's timers may run only once a minute. */
const LEASE_MS = 75_000;

/** @type {AbortController | undefined} */
let duty;

export function isOnDuty() {
  return Boolean(duty);
}

/** @param {(signal: AbortSignal) => void} work Starts whenever this tab comes on duty. */
export function shareDuty(work) {
  const tab = randomToken();
  let hasLeft = false;
  const claim = () => remember("duty", { tab, until: Date.now() + LEASE_MS });
  const isFree = () => !hasLeft && (recall("duty")?.until ?? 0) < Date.now();
  const claimIfSeen = () => hasLeft || (document.hidden && !isFree()) || claim();
  const leave = () => {
    hasLeft = true;
    if (duty) remember("duty", null);
  };
  const comeBack = () => {
    hasLeft = false;
    claimIfSeen();
  };

  onRemembered("duty", () => {
    if (isFree()) return claim();
    if (recall("duty")?.tab !== tab) {
      duty?.abort();
      duty = undefined;
    } else if (!duty) {
      duty = new AbortController();
      work(duty.signal);
    }
  });
  setInterval(() => (duty || isFree()) && claim(), RENEWAL_MS);
  document.addEventListener("visibilitychange", claimIfSeen);
  document.addEventListener("freeze", leave);
  document.addEventListener("resume", comeBack);
  addEventListener("pagehide", leave);
  addEventListener("pageshow", comeBack);
  claimIfSeen();
}
