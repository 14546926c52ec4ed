// The connection to one seat of a live game. It finds out when it is cut or hangs, and sends again what was lost.
{
  const [NO_SEAT, REPLACED] = [4404, 4409];
  const PING_MS = 5000;
  const ANSWER_MS = 4000;
  const [MAX_RETRY_MS, MAX_ANSWER_MS] = [5000, 32_000];

  /**
   * Keep a socket open until `signal` aborts, and return a function that sends a message on it.
   * `onview` gets each view, and `onlost` is called whenever the connection fails.
   * `onend` is called if the seat cannot be opened, with true if another tab has it.
   */
  League.seatSocket = (id, ticket, signal, { onview, onlost, onend }) => {
    /** The messages that the server has not yet answered, by the number of their ping. */
    const unanswered = new Map();
    let socket = null;
    let pings = 0;
    let failures = 0;
    let timer = null;
    let isExpecting = false;
    let hasEnded = false;

    function later(ms, work) {
      clearTimeout(timer);
      timer = setTimeout(work, ms);
    }

    function expectAnswer() {
      // A slow network gets longer each time, so that a large board still arrives.
      if (!isExpecting) later(Math.min(MAX_ANSWER_MS, ANSWER_MS * 2 ** failures), retry);
      isExpecting = true;
    }

    function write(message) {
      if (socket?.readyState !== WebSocket.OPEN) return;
      socket.send(JSON.stringify(message));
      expectAnswer();
    }

    const ping = () => write({ ping: ++pings });

    function close() {
      clearTimeout(timer);
      if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
      [socket, isExpecting] = [null, false];
    }

    function retry() {
      close();
      later(Math.min(MAX_RETRY_MS, 250 * 2 ** failures++), open);
      onlost();
    }

    function onmessage({ data }) {
      const message = JSON.parse(data);
      unanswered.delete(message.pong);
      [failures, isExpecting] = [0, false];
      if (unanswered.size) expectAnswer();
      else later(PING_MS, ping);
      if ("pong" in message) return;
      // A game against anyone starts only when each page has shown that it is still there.
      if (message.status === "waiting" && message.names.length === message.size) ping();
      onview(message);
    }

    function onclose({ code }) {
      if (code !== NO_SEAT && code !== REPLACED) return retry();
      close();
      hasEnded = true;
      onend(code === REPLACED);
    }

    function open() {
      socket = new WebSocket(new URL(`tables/${id}`, location.href).href.replace(/^http/, "ws"));
      const onopen = () => [{ ticket }, ...unanswered.values()].forEach(write);
      Object.assign(socket, { onopen, onmessage, onclose });
      expectAnswer();
    }

    /** After a sleep the socket may look open and be dead. */
    function wake() {
      if (hasEnded || document.hidden) return;
      if (socket) ping();
      else open();
    }

    if (!signal.aborted) open();
    signal.addEventListener("abort", close);
    document.addEventListener("visibilitychange", wake, { signal });
    for (const event of ["online", "pageshow"]) addEventListener(event, wake, { signal });
    return (message) => {
      unanswered.set(++pings, { ...message, ping: pings });
      write(unanswered.get(pings));
    };
  };
}
