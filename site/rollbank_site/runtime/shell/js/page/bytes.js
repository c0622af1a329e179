// Empties a large array, and gives back its memory without waiting for the garbage collector.
// `buffer.transfer(0)` won't do: Chromium still holds any buffer that one of its own functions has seen.
export function free(bytes) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [bytes.buffer]);
  port1.close();
}
