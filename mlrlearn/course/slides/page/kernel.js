// The page's end of the line to its kernel. See relay.py for the other.

let socket;
let requests = 0;
const listeners = new Map(); // by request
const running = new Set();

// It tells of every message before the request's own listener, which preventDefault() passes by.
export const kernel = new EventTarget();

// A new kernel is also the way out of an endless loop, a crash or a lost connection.
export function startKernel() {
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  listeners.clear();
  running.clear();
  const address = location.origin.replace("http", "ws") + document.body.dataset.kernel;
  socket = new WebSocket(address);
  socket.onclose = () => (document.body.dataset.state = "stopped");
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  document.body.dataset.state = "running";
  return new Promise((resolve) => (socket.onopen = resolve));
}

// Send a request, pass what comes of it to `listen`, and resolve when the kernel has done.
export function ask(type, content, listen = () => {}) {
  if (socket?.readyState !== WebSocket.OPEN) return new Promise(() => {});
  const id = String(++requests);
  socket.send(JSON.stringify({ id, type, content }));
  running.add(id);
  if (type === "execute_request") document.body.dataset.state = "running";
  return new Promise((resolve) => {
    listeners.set(id, (message) => {
      if (message.content.execution_state !== "idle") return listen(message);
      running.delete(id);
      if (!running.size) document.body.dataset.state = "ready";
      resolve();
    });
  });
}

function receive(message) {
  const event = new CustomEvent("message", { detail: message, cancelable: true });
  if (kernel.dispatchEvent(event)) listeners.get(message.request)?.(message);
}
