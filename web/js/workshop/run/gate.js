// A worker that only starts another. The server sends this file with a policy that forbids the
// network, which the inner worker inherits; and one made from a data: URL has no origin, so none of
// the page's storage. Ending this worker ends both.

addEventListener("message", ({ data: source, ports }) => {
  const host = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  host.onerror = () => reportError(new Error("The worker did not start."));
  host.postMessage(null, [...ports]);
});
