/**
 * Runs in every page of the tests, and marks its root while the page is about to change by itself.
 * `data-busy`: it is loading, or waits for an answer, a frame or a short timer.
 * `data-pausing`: it waits for a pause in the typing.
 */
(() => {
  const [SHORT, PAUSE, RARE] = [200, 1000, 20_000];
  const real = { fetch, setTimeout, clearTimeout, setInterval };
  const frames = { ask: requestAnimationFrame, cancel: cancelAnimationFrame };
  const [busy, pausing] = [new Set(["load"]), new Set()];

  function mark() {
    document.documentElement?.toggleAttribute("data-busy", busy.size > 0);
    document.documentElement?.toggleAttribute("data-pausing", pausing.size > 0);
  }

  function begin(work, among = busy) {
    among.add(work);
    mark();
  }

  /** Only once the work that follows from it has had time to begin. */
  function end(work) {
    if (!busy.has(work) && !pausing.has(work)) return;
    real.setTimeout.call(window, () => {
      busy.delete(work);
      pausing.delete(work);
      mark();
    });
  }

  new MutationObserver(mark).observe(document, { childList: true });
  addEventListener("pageshow", () => end("load"));

  window.fetch = async (...asked) => {
    begin(asked);
    try {
      const response = await real.fetch.apply(window, asked);
      const text = await response.text();
      return Object.assign(response, { text: async () => text });
    } finally {
      end(asked);
    }
  };

  window.setTimeout = (react, delay = 0, ...more) => {
    const id = real.setTimeout.call(window, () => [end(id), react(...more)], delay);
    if (delay < PAUSE) begin(id, delay <= SHORT ? busy : pausing);
    return id;
  };
  window.clearTimeout = (id) => [end(id), real.clearTimeout.call(window, id)];

  window.requestAnimationFrame = (react) => {
    const id = frames.ask.call(window, (time) => [end(`frame ${id}`), react(time)]);
    begin(`frame ${id}`);
    return id;
  };
  window.cancelAnimationFrame = (id) => [end(`frame ${id}`), frames.cancel.call(window, id)];

  // A player's page would look for news in the middle of a slow test. The tests say when it looks.
  window.setInterval = (react, delay) =>
    delay < RARE ? real.setInterval.call(window, react, delay) : 0;
})();
